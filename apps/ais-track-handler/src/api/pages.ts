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
