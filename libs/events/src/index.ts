export * from './rail';
export * from './road';
export * from './topics';
