export { problemWithEvent } from './check-event';
export type { EplEvent, EventType } from './compile/types';
export { EplProgram, type EplRun } from './program';
export { EplError } from './syntax/epl-error';
export type { EplSource } from './syntax/parse';
