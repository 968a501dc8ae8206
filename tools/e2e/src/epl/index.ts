export * from './esper';
export * from './interval-events';
