export type * from './evidence/evidence';
export type * from './timeline/timeline';
export type * from './vehicle-usage/vehicle-usage';
