export * from './nmea-records';
export * from './rail';
export * from './road';
export * from './sea';
export * from './topics';
