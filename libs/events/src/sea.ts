// What ais-track-handler tells its subscribers. Times are ISO 8601 in UTC.
import type { AisMessage, RejectionReason } from '@trimodal/ais';

export const STATION_KINDS = [
  'CLASS_A',
  'CLASS_B',
  'BASE_STATION',
  'AID_TO_NAVIGATION',
  'SAR_AIRCRAFT',
  'SART',
  'MOB',
  'EPIRB',
  'UNKNOWN',
] as const;

export type StationKind = (typeof STATION_KINDS)[number];

/** What a station has said about itself, under the messages' own field names. Null or absent: not known. */
export interface TrackAttributes {
  latitude: number | null;
  longitude: number | null;
  /** Knots. */
  speedOverGround: number | null;
  courseOverGround: number | null;
  heading: number | null;
  /** Degrees a minute, positive to starboard. */
  rateOfTurn: number | null;
  navigationStatus: number | null;
  shipName: string | null;
  callSign: string | null;
  imo: number | null;
  shipType: number | null;
  destination: string | null;
  /** Metres, as are the four distances from the antenna. */
  draught: number | null;
  toBow: number | null;
  toStern: number | null;
  toPort: number | null;
  toStarboard: number | null;

  positionAccurate?: boolean;
  raim?: boolean | null;
  positioning?: 'manual' | 'dead-reckoning' | 'inoperative';
  turning?: 'port' | 'starboard';
  manoeuvre?: number | null;
  altitude?: number | null;
  etaMonth?: number | null;
  etaDay?: number | null;
  etaHour?: number | null;
  etaMinute?: number | null;
  fixDevice?: number;
  aisVersion?: number;
  carrierSense?: boolean;
  hasDisplay?: boolean;
  hasDsc?: boolean;
  wholeBand?: boolean;
  acceptsChannelManagement?: boolean;
  vendorId?: string | null;
  unitModel?: number;
  serialNumber?: number;
  mothershipMmsi?: number;
  aidType?: number;
  offPosition?: boolean;
  virtualAid?: boolean;
  eni?: string;
  length?: number;
  beam?: number;
  inlandShipType?: number;
  hazardousCargo?: number;
  loadStatus?: number;
  personsOnBoard?: number;
  crew?: number | null;
  passengers?: number | null;
  personnel?: number | null;
}

/** All that is known of one MMSI. */
export interface Track extends TrackAttributes {
  mmsi: number;
  /** 1 at creation, and one more with each message. Of two copies of a track, keep the higher. */
  version: number;
  /** The type of the newest message. */
  messageType: number;
  /** The receiver of the newest message. */
  source: string | null;
  kind: StationKind;
  /** The ISO 3166 code of the country or territory that issued the MMSI. */
  flagState: string | null;
  /** The MMSI is a factory default or no valid number, so several stations may share this track. */
  junkIdentity: boolean;
  firstSeen: string;
  lastSeen: string;
  /** When the position was received. */
  positionAt: string | null;
  /** The station cannot have reached this position from the one before. The next consistent report clears it. */
  positionJump: boolean;
}

export interface SeaRecord {
  /** The same on every delivery. */
  id: string;
  /** When the hub handled the input. */
  timestamp: string;
}

export interface AisMessageRecord extends SeaRecord {
  type: 'AIS_MESSAGE';
  message: AisMessage;
}

/** Follows the message that created or updated the track. */
export interface AisTrackRecord extends SeaRecord {
  type: 'AIS_TRACK';
  created: boolean;
  /** The track's version. */
  version: number;
  track: Track;
  /** The newest messages, and the newest of each type, oldest first. */
  messages: AisMessage[];
  /** How many messages the track has received in all. */
  messageCount: number;
}

export interface NmeaReceivedAlert extends SeaRecord {
  type: 'NMEA_RECEIVED';
  /** Lines. */
  count: number;
  /** Messages, some of which took several lines. */
  decoded: number;
  /** Valid lines that are not AIS. */
  ignored: number;
  rejected: number;
}

export interface TracksCreatedAlert extends SeaRecord {
  type: 'TRACKS_CREATED';
  count: number;
}

export interface MessageProcessedAlert extends SeaRecord {
  type: 'AIS_MESSAGE_PROCESSED';
  mmsi: number;
  messageType: number;
}

/** A search and rescue transmitter, a man-overboard device or an EPIRB has been switched on. */
export interface DistressAlert extends SeaRecord, Pick<Track, 'mmsi' | 'kind' | 'latitude' | 'longitude'> {
  type: 'DISTRESS';
  /** The device says that it is only being tested. */
  test: boolean;
  receivedAt: string;
}

export interface TrackLostAlert
  extends
    SeaRecord,
    Pick<Track, 'mmsi' | 'kind' | 'shipName' | 'latitude' | 'longitude' | 'lastSeen' | 'version'> {
  type: 'TRACK_LOST';
}

export type SystemAlert =
  NmeaReceivedAlert | TracksCreatedAlert | MessageProcessedAlert | DistressAlert | TrackLostAlert;

export interface NmeaRejectedRecord extends SeaRecord {
  type: 'NMEA_REJECTED';
  reason: RejectionReason;
  /** Cut to 1,024 bytes. */
  line: string;
  source: string | null;
}
