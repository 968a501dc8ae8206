import type { TrainStatus } from '@trimodal/schemas/train-info.generated';

export interface Page<Item> {
  items: Item[];
  /** Pass it as `cursor` to get the next page. The last page has none. */
  next?: string;
}

export interface Station {
  stationCode: string;
  stationName?: string;
  /**
   * The `actualTime` of its latest movement.
   * @format date-time
   */
  lastMovementAt: string;
}

export type StatusPage = Page<TrainStatus>;
export type StationPage = Page<Station>;
