import type { CardSlot } from '@trimodal/events';
import { activityChange } from '../format/activity-word';
import {
  changedInGen2,
  type Field,
  type Generation,
  mapped,
  record,
  since,
  type ValueOf,
} from '../format/field';
import {
  borderCrossingFields,
  cardId,
  cardIdWithGeneration as card,
  placeFields,
  position,
  specificCondition,
} from '../format/records';
import { ascii, name, plate, vin } from '../format/text';
import { byte, flag, hex, odometerKm, raw, time, uint } from '../format/values';

const slot = mapped(
  byte,
  (stored): CardSlot => (stored === 1 ? 'CO_DRIVER' : 'DRIVER'),
  (value) => Number(value === 'CO_DRIVER'),
);

/** The type of the card in each slot, or zero. */
const slotStatus = mapped(
  byte,
  (stored) => ({ driver: stored & 15, coDriver: stored >> 4 }),
  ({ driver, coDriver }) => (coDriver << 4) | driver,
);

const cardCycle = record({
  surname: name,
  firstNames: name,
  card,
  cardExpiresAt: time,
  insertedAt: time,
  odometerAtInsertionKm: odometerKm,
  slot,
  withdrawnAt: time,
  odometerAtWithdrawalKm: odometerKm,
  previousVehicle: record({
    nation: byte,
    registration: plate,
    withdrawnAt: time,
    generation: since('gen2v1', byte),
  }),
  manualInput: flag,
});

const crew = { driverCard: card, coDriverCard: card };
const incidentHead = { type: byte, purpose: byte, beganAt: time, endedAt: time };
const incident = { ...incidentHead, ...crew, driverCardAtEnd: card, coDriverCardAtEnd: card };
const manufacturerCode = since('gen2v1', hex(4));
const approvalNumber = changedInGen2(ascii(8), ascii(16));
const workshop = { workshopName: name, workshopAddress: name };

const overspeed = record({
  ...incidentHead,
  maxSpeedKmh: byte,
  averageSpeedKmh: byte,
  driverCard: card,
  similarEvents: byte,
});

const speeds = mapped(
  raw(60),
  (bytes) => [...bytes],
  (values) => Buffer.from(values),
);

const identification = record({
  manufacturerName: name,
  manufacturerAddress: name,
  partNumber: ascii(16),
  serialNumber: hex(8),
  softwareVersion: ascii(4),
  softwareInstalledAt: time,
  manufacturedAt: time,
  approvalNumber,
});

const calibration = record({
  purpose: byte,
  ...workshop,
  workshopCard: cardId,
  workshopCardExpiresAt: time,
  vin,
  nation: byte,
  registration: plate,
  vehicleImpulsesPerKm: uint(2),
  unitImpulsesPerKm: uint(2),
  tyreCircumferenceMm: mapped(
    uint(2),
    (eighths) => eighths / 8,
    (mm) => mm * 8,
  ),
  tyreSize: ascii(15),
  authorisedSpeedKmh: byte,
  oldOdometerKm: odometerKm,
  newOdometerKm: odometerKm,
  oldTime: time,
  newTime: time,
  nextCalibrationAt: time,
});

/** A run of records of one kind inside a block. */
export interface Section<T> {
  /** The record type, by which the second generation names its arrays. */
  type: number;
  layout: Field<T>;
  /** In the first generation a count of this many bytes comes first. Zero: one record, with no count. */
  gen1CountBytes?: number;
}

function section<T>(type: number, layout: Field<T>, gen1CountBytes?: number): Section<T> {
  return { type, layout, gen1CountBytes };
}

const sections = {
  vin: section(0x0a, vin, 0),
  registration: section(0x24, record({ nation: byte, registration: plate }), 0),
  registrationNumber: section(0x0b, plate),
  downloadedAt: section(0x03, time, 0),
  downloadable: section(0x13, record({ from: time, to: time }), 0),
  slotStatus: section(0x02, slotStatus, 0),
  previousDownload: section(0x14, record({ time, card, companyName: name }), 0),
  companyLocks: section(
    0x10,
    record({ lockedAt: time, unlockedAt: time, companyName: name, companyAddress: name, card }),
    1,
  ),
  controls: section(0x11, record({ type: byte, time, card, downloadFrom: time, downloadTo: time }), 1),

  date: section(0x06, time, 0),
  odometerKm: section(0x05, odometerKm, 0),
  cardCycles: section(0x0d, cardCycle, 2),
  changes: section(0x01, activityChange, 2),
  places: section(0x1c, record({ card, ...placeFields, position: since('gen2v1', position) }), 1),
  gnssPositions: section(0x16, record({ time, ...crew, position, odometerKm })),
  specificConditions: section(0x09, specificCondition, 2),
  borderCrossings: section(0x22, record({ ...crew, ...borderCrossingFields })),
  loadOperations: section(0x23, record({ time, operation: byte, ...crew, position, odometerKm })),

  faults: section(0x18, record({ ...incident, manufacturerCode }), 1),
  events: section(0x15, record({ ...incident, similarEvents: byte, manufacturerCode }), 1),
  overspeedControl: section(0x1a, record({ controlledAt: time, firstSinceAt: time, countSince: byte }), 0),
  overspeeds: section(0x1b, overspeed, 1),
  timeAdjustments: section(
    0x1e,
    record({ oldTime: time, newTime: time, ...workshop, workshopCard: card }),
    1,
  ),

  speeds: section(0x12, record({ time, speedsKmh: speeds }), 2),

  identification: section(0x19, identification, 0),
  sensors: section(0x20, record({ serialNumber: hex(8), approvalNumber, pairedAt: time }), 0),
  gnssReceivers: section(0x21, record({ serialNumber: hex(8), approvalNumber, coupledAt: time })),
  calibrations: section(0x0c, calibration, 1),
  cardsSeen: section(0x0e, record({ card, serialNumber: hex(8), structureVersion: hex(2) })),
  consents: section(0x17, record({ card, consent: flag })),
  powerCuts: section(0x1f, record({ ...incident, similarEvents: byte })),
};

export type SectionName = keyof typeof sections;
export type UnitRecords = { [K in SectionName]: ValueOf<(typeof sections)[K]['layout']> };
export const SECTIONS: { [K in SectionName]: Section<UnitRecords[K]> } = sections;

/** What a block holds. */
export type BlockRecords = { [K in SectionName]?: UnitRecords[K][] };

export type BlockKind = 'overview' | 'activities' | 'events' | 'speeds' | 'technical';

/** Each block's transfer code (TREP) and its sections, in stored order. */
// prettier-ignore
export const BLOCKS: Record<BlockKind, { trep: Record<Generation, number>; sections: SectionName[] }> = {
  overview: {
    trep: { gen1: 0x01, gen2v1: 0x21, gen2v2: 0x31 },
    sections: [
      'vin', 'registration', 'registrationNumber', 'downloadedAt', 'downloadable', 'slotStatus',
      'previousDownload', 'companyLocks', 'controls',
    ],
  },
  activities: {
    trep: { gen1: 0x02, gen2v1: 0x22, gen2v2: 0x32 },
    sections: [
      'date', 'odometerKm', 'cardCycles', 'changes', 'places', 'gnssPositions', 'specificConditions',
      'borderCrossings', 'loadOperations',
    ],
  },
  events: {
    trep: { gen1: 0x03, gen2v1: 0x23, gen2v2: 0x33 },
    sections: ['faults', 'events', 'overspeedControl', 'overspeeds', 'timeAdjustments'],
  },
  speeds: { trep: { gen1: 0x04, gen2v1: 0x24, gen2v2: 0x24 }, sections: ['speeds'] },
  technical: {
    trep: { gen1: 0x05, gen2v1: 0x25, gen2v2: 0x35 },
    sections: ['identification', 'sensors', 'gnssReceivers', 'calibrations', 'cardsSeen', 'consents', 'powerCuts'],
  },
};

export const BLOCK_MARK = 0x76;
export const INTERFACE_VERSION_TREP = 0x00;
export const arrayHeader = record({ type: byte, stride: uint(2), count: uint(2) });
export const ARRAY_TYPE = { memberStateCertificate: 0x04, unitCertificate: 0x0f, signature: 0x08 } as const;
export const GEN1_CERTIFICATE_BYTES = 194;
export const GEN1_SIGNATURE_BYTES = 128;
