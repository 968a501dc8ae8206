export { encodeMessage, type EncodeOptions, type MessageDraft, withChecksum } from './encode';
export { DEFAULT_ROUTES, type Route, type Waypoint } from './route';
export { generateTraffic, type TrafficOptions, type Transmission } from './traffic';
