export * from './card-activities/card-activities';
export * from './esper-files';
export type * from './evidence/evidence';
export * from './registry';
export type * from './timeline/timeline';
export type { Totals } from './timeline/totals';
export type * from './vehicle-usage/vehicle-usage';
export * from './working-time/plan';
export type * from './working-time/result';
