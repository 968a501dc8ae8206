import type { AisMessage } from '@trimodal/ais';
import type { Track } from '@trimodal/events';
import type { TrackFeature } from './geojson';

interface Paged {
  /** Pass it as `cursor` to get the next page. The last page has none. */
  next?: string;
}

export interface TrackPage extends Paged {
  items: Track[];
}

export interface MessagePage extends Paged {
  items: AisMessage[];
}

export interface TrackFeatures extends Paged {
  type: 'FeatureCollection';
  features: TrackFeature[];
}

/** `rows` holds one more than `limit` if there is a next page. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  itemOf: (row: Row) => Item,
  cursorOf: (last: Row) => string,
): Paged & { items: Item[] } {
  return {
    items: rows.slice(0, limit).map(itemOf),
    next: rows.length > limit ? cursorOf(rows[limit - 1]) : undefined,
  };
}
