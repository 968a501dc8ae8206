// What `npm run generate` turns into JSON Schemas.
export type { TrainEvent } from '@trimodal/events';
export type { TrainStatus } from '@trimodal/schemas/train-info.generated';
export type { StationPage, StatusPage } from './board/pages';
