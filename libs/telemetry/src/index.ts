export * from './log';
export * from './sdk';
export * from './telemetry';
