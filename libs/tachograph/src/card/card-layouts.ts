import { changedInGen2, type Field, record, since, type ValueOf } from '../format/field';
import {
  borderCrossingFields,
  cardId,
  CONDITION,
  placeFields,
  plainPosition,
  position,
  specificCondition,
} from '../format/records';
import { ascii, cardNumber, name, plate, vin } from '../format/text';
import {
  bcdCounter,
  bcdDate,
  byte,
  flag,
  hex,
  isTimeSet,
  odometerKm,
  raw,
  time,
  uint,
} from '../format/values';

/** The ids of the card's files that have a reader of their own. */
export const FILE_ID = {
  icc: 0x0002,
  chip: 0x0005,
  application: 0x0501,
  days: 0x0504,
  lastDownload: 0x050e,
  identification: 0x0520,
  applicationV2: 0x0525,
  unitConfiguration: 0x0540,
  cardCertificate: 0xc100,
  signingCertificate: 0xc101,
  memberStateCertificate: 0xc108,
  linkCertificate: 0xc109,
} as const;

export const GEN2_V2_STRUCTURE = 0x0101;

export const application = record({
  cardType: byte,
  structureVersion: uint(2),
  eventsPerType: byte,
  faultsPerType: byte,
  activityBytes: uint(2),
  vehicles: uint(2),
  places: changedInGen2(byte, uint(2)),
  gnssPositions: since('gen2v1', uint(2)),
  specificConditions: since('gen2v1', uint(2)),
  unitsUsed: since('gen2v1', uint(2)),
});

export const identification = record({
  issuingNation: byte,
  cardNumber,
  issuingAuthority: name,
  issuedAt: time,
  validFrom: time,
  expiresAt: time,
  surname: name,
  firstNames: name,
  birthDate: bcdDate,
  language: ascii(2),
});
export type CardHolder = ValueOf<typeof identification>;

export const icc = record({
  clockStop: byte,
  serialNumber: hex(8),
  approvalNumber: ascii(8),
  personaliser: byte,
  embedder: hex(5),
  identifier: hex(2),
});

export const chip = record({ serialNumber: hex(4), manufacturingReference: hex(4) });

export const dayHeader = record({
  previousLength: uint(2),
  length: uint(2),
  midnight: time,
  presenceCounter: bcdCounter,
  distanceKm: uint(2),
});

const vehicle = { nation: byte, registration: plate };

const singles = {
  lastDownloadAt: { id: FILE_ID.lastDownload, layout: time },
  licence: { id: 0x0521, layout: record({ authority: name, nation: byte, number: ascii(16) }) },
  currentUse: { id: 0x0507, layout: record({ openedAt: time, ...vehicle }) },
  lastControl: {
    id: 0x0508,
    layout: record({ type: byte, time, card: cardId, ...vehicle, downloadFrom: time, downloadTo: time }),
  },
};
export type CardSingles = { [K in keyof typeof singles]: ValueOf<(typeof singles)[K]['layout']> };

/** The files that hold one record. */
export const SINGLE_FILES: { [K in keyof CardSingles]: { id: number; layout: Field<CardSingles[K]> } } =
  singles;

export interface ListFile<T> {
  id: number;
  /** What comes before the records: in a ring, the index of the newest. */
  pointer: Field<unknown>;
  layout: Field<T>;
  /** Whether the slot at this offset holds a record. Most slots of some lists are empty. */
  isUsed: (bytes: Buffer, at: number) => boolean;
}

function list<T>(id: number, pointer: Field<unknown>, layout: Field<T>, isUsed = timeSetAt(0)): ListFile<T> {
  return { id, pointer, layout, isUsed };
}

function timeSetAt(offset: number): ListFile<unknown>['isUsed'] {
  return (bytes, at) => isTimeSet(bytes, at + offset);
}

function isCondition(bytes: Buffer, at: number): boolean {
  return isTimeSet(bytes, at) && bytes[at + 4] !== CONDITION.none;
}

const NO_POINTER = raw(0);
const POINTER = uint(2);

const incident = record({ type: byte, beganAt: time, endedAt: time, ...vehicle });
const authentication = record({ time, authenticated: flag });
const vehicleUse = record({
  odometerBeginKm: odometerKm,
  odometerEndKm: odometerKm,
  firstUse: time,
  lastUse: time,
  ...vehicle,
  blockCounter: bcdCounter,
  vin: since('gen2v1', vin),
});
const place = record({ ...placeFields, position: since('gen2v1', plainPosition) });
const unitUse = record({ time, manufacturer: byte, device: byte, softwareVersion: ascii(4) });
const gnssPosition = record({ time, position: plainPosition, odometerKm });
const loadOperation = record({ time, operation: byte, position, odometerKm });
const loadType = record({ time, loadType: byte });

const lists = {
  events: list(0x0502, NO_POINTER, incident, timeSetAt(1)),
  faults: list(0x0503, NO_POINTER, incident, timeSetAt(1)),
  vehicles: list(0x0505, POINTER, vehicleUse, timeSetAt(6)),
  places: list(0x0506, changedInGen2(byte, POINTER), place),
  specificConditions: list(0x0522, since('gen2v1', POINTER), specificCondition, isCondition),
  unitsUsed: list(0x0523, POINTER, unitUse),
  gnssPositions: list(0x0524, POINTER, gnssPosition),
  placeAuthentications: list(0x0526, POINTER, authentication),
  gnssAuthentications: list(0x0527, POINTER, authentication),
  borderCrossings: list(0x0528, POINTER, record(borderCrossingFields), timeSetAt(2)),
  loadOperations: list(0x0529, POINTER, loadOperation),
  loadTypes: list(0x0530, POINTER, loadType),
};
export type CardRecords = { [K in keyof typeof lists]: ValueOf<(typeof lists)[K]['layout']> };

/** The files that hold a list of records. */
export const LIST_FILES: { [K in keyof CardRecords]: ListFile<CardRecords[K]> } = lists;
export const LIST_NAMES = Object.keys(lists) as (keyof CardRecords)[];
export const SINGLE_NAMES = Object.keys(singles) as (keyof CardSingles)[];
