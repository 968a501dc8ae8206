export * from './client';
export * from './truth';
