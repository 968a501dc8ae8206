// What `npm run generate` turns into JSON Schemas.
export type {
  AisMessageRecord,
  AisTrackRecord,
  DistressAlert,
  MessageProcessedAlert,
  NmeaReceivedAlert,
  NmeaRejectedRecord,
  Track,
  TrackLostAlert,
  TracksCreatedAlert,
} from '@trimodal/events';
export type { PathFeature } from './api/geojson';
export type { NmeaAccepted } from './api/nmea.controller';
export type { MessagePage, TrackFeatures, TrackPage } from './api/pages';
