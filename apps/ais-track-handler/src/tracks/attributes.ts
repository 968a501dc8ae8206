// Which of a message's fields become a track's.
import type { AisMessage } from '@trimodal/ais';
import type { TrackAttributes } from '@trimodal/events';

export type Attribute = keyof TrackAttributes;

/** These are in every track, as null until they are known. The others appear when a message brings them. */
export const NOTHING_KNOWN: TrackAttributes = {
  latitude: null,
  longitude: null,
  speedOverGround: null,
  courseOverGround: null,
  heading: null,
  rateOfTurn: null,
  navigationStatus: null,
  shipName: null,
  callSign: null,
  imo: null,
  shipType: null,
  destination: null,
  draught: null,
  toBow: null,
  toStern: null,
  toPort: null,
  toStarboard: null,
};

export const POSITION: Attribute[] = ['latitude', 'longitude', 'positionAccurate', 'raim', 'positioning'];

export const MOTION: Attribute[] = [
  'speedOverGround',
  'courseOverGround',
  'heading',
  'rateOfTurn',
  'turning',
  'manoeuvre',
  'altitude',
];

/** Facts that hold until a newer message states them anew. The fields of one fact only make sense together. */
export const FACTS: Attribute[][] = [
  ['navigationStatus'],
  ['shipName'],
  ['callSign'],
  ['imo'],
  ['shipType'],
  ['destination'],
  ['draught'],
  ['toBow', 'toStern', 'toPort', 'toStarboard'],
  ['etaMonth', 'etaDay', 'etaHour', 'etaMinute'],
  ['fixDevice'],
  ['aisVersion'],
  ['carrierSense', 'hasDisplay', 'hasDsc', 'wholeBand', 'acceptsChannelManagement'],
  ['vendorId', 'unitModel', 'serialNumber'],
  ['mothershipMmsi'],
  ['aidType'],
  ['offPosition'],
  ['virtualAid'],
  ['eni'],
  ['length'],
  ['beam'],
  ['inlandShipType'],
  ['hazardousCargo'],
  ['loadStatus'],
  ['personsOnBoard'],
  ['crew', 'passengers', 'personnel'],
];

const OWN_TYPES = new Set([1, 2, 3, 4, 5, 9, 11, 18, 19, 21, 24, 27]);
const OWN_APPLICATIONS = new Set<unknown>([
  'inland-static-data',
  'inland-persons-on-board',
  'persons-on-board',
]);

/** Other messages use the same field names for something else: a weather station's place, or an area. */
export function describesSender(message: AisMessage): boolean {
  return (
    OWN_TYPES.has(message.messageType) ||
    ('application' in message && OWN_APPLICATIONS.has(message.application))
  );
}
