// Days, zones and the wording of times. Apart from the plans, so that a page can have them without bundling those.
export * from './clock';
export * from './local-days';
export { knownTimeZone } from './time-zone';
export { duration } from './words';
