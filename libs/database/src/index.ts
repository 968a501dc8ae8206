export * from './batch-store';
export * from './database';
export * from './database.module';
export { DatabaseUnavailableError, isOutage } from './errors';
export * from './session';
