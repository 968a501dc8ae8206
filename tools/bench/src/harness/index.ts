export * from './benchmark';
export * from './compare';
export * from './measure';
