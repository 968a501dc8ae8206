export * from './rail';
export * from './road';
export * from './sea';
export * from './topics';
