import { lengthMs, MINUTE_MS, type Span } from '@trimodal/processing';
import type { SupportEvidence } from '../evidence/evidence';
import { during, timeInside } from '../timeline/spans';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';

/** A row of the statement `drivingInterruptions`. */
export interface Interruption extends Span {
  vehicleKeyBefore: string | null;
  vehicleKeyAfter: string | null;
}

/** Where the vehicle stood at one end of a rest, as far as the evidence tells. */
export interface Whereabouts {
  latitude?: number;
  longitude?: number;
  odometerKm?: number;
}

export type Overnight = 'HOME' | 'VEHICLE' | 'UNKNOWN';

export interface RestCandidate extends Interruption {
  vehicleChanged: boolean;
  cardOutShare: number;
  atStart: Whereabouts;
  atEnd: Whereabouts;
  likelySpentAt: Overnight;
}

type Reading = Pick<SupportEvidence, 'atMs' | 'vehicleKey' | 'latitude' | 'longitude' | 'odometerKm'>;

/** How far into the driving on either side a reading still says where the vehicle stopped. */
const READING_REACH_MS = 15 * MINUTE_MS;

/** The evidence, and the odometer at both ends of each vehicle use, in time order. */
export function readingsOf(evidence: readonly SupportEvidence[], usages: readonly VehicleUsage[]): Reading[] {
  const ofUsages = usages.flatMap(
    ({ vehicleKey, startMs, endMs, startOdometerKm, endOdometerKm }): Reading[] => [
      { atMs: startMs, vehicleKey, odometerKm: startOdometerKm },
      { atMs: endMs, vehicleKey, odometerKm: endOdometerKm },
    ],
  );
  return [...evidence, ...ofUsages].sort((a, b) => a.atMs - b.atMs);
}

export function describeRest(
  rest: Interruption,
  cardAbsences: readonly Span[],
  readings: readonly Reading[],
): RestCandidate {
  const { startMs, endMs, vehicleKeyBefore, vehicleKeyAfter } = rest;
  const vehicleChanged =
    vehicleKeyBefore !== null && vehicleKeyAfter !== null && vehicleKeyBefore !== vehicleKeyAfter;
  const cardOutShare = timeInside(cardAbsences, rest) / lengthMs(rest);
  const middleMs = (startMs + endMs) / 2;
  return {
    ...rest,
    vehicleChanged,
    cardOutShare,
    atStart: whereabouts(
      during(readings, { startMs: startMs - READING_REACH_MS, endMs: middleMs }),
      startMs,
      vehicleKeyBefore,
    ),
    atEnd: whereabouts(
      during(readings, { startMs: middleMs, endMs: endMs + READING_REACH_MS }),
      endMs,
      vehicleKeyAfter,
    ),
    likelySpentAt: overnight(cardOutShare, vehicleChanged),
  };
}

/** A driver who sleeps in the cab usually leaves the card in, and one who goes home takes it along. */
function overnight(cardOutShare: number, vehicleChanged: boolean): Overnight {
  if (cardOutShare > 0.5) return 'HOME';
  return vehicleChanged ? 'UNKNOWN' : 'VEHICLE';
}

function whereabouts(readings: Reading[], atMs: number, vehicleKey: string | null): Whereabouts {
  const nearestFirst = readings
    .filter((reading) => vehicleKey === null || (reading.vehicleKey ?? vehicleKey) === vehicleKey)
    .sort((a, b) => Math.abs(a.atMs - atMs) - Math.abs(b.atMs - atMs));
  const position = nearestFirst.find((reading) => reading.latitude !== undefined);
  return {
    latitude: position?.latitude,
    longitude: position?.longitude,
    odometerKm: nearestFirst.find((reading) => reading.odometerKm !== undefined)?.odometerKm,
  };
}
