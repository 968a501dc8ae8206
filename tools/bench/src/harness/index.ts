export * from './benchmark';
export * from './compare';
export * from './measure';
export * from './markdown';
