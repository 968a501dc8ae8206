import { gapsIn, HOUR_MS, lengthMs, overlapping, type Span } from '@trimodal/processing';
import { extentOf, timeInside, totalMs } from '../timeline/spans';
import type { Leg } from './legs';
import type { Thresholds } from './parameters';
import { DRIFT_KM, isUnderWay, MAX_REPORT_GAP_MS, ODOMETER_STEP_KM, reachKm, type Reading } from './track';

/** What a vehicle did. Time without a motion is unknown. */
export interface Motion extends Span {
  /** `CARRIED` is on a ferry, a train or a tow truck. */
  state: 'MOVING' | 'CARRIED' | 'STANDING';
  /** `ESTIMATE` is inside a silence of the device. */
  basis: 'ACTIVITY' | 'REPORTS' | 'ESTIMATE';
}

/** The speed taken for a silence, unless the vehicle reported a higher one. */
const CRUISING_KMH = 50;

export function motionsOf(
  legs: readonly Leg[],
  engineOff: readonly Span[],
  thresholds: Thresholds,
): Motion[] {
  const motions: Motion[] = [];
  legs.forEach((leg, i) => {
    const [before, after] = [legs[i - 1], legs[i + 1]] as (Leg | undefined)[];
    const ends = { movedAtStart: wasMoving(leg.from, before), movedAtEnd: wasMoving(leg.to, after) };
    for (const motion of motionsIn(leg, ends, engineOff, thresholds)) {
      const last = motions.at(-1);
      const continues =
        last?.endMs === motion.startMs && last.state === motion.state && last.basis === motion.basis;
      if (continues) last.endMs = motion.endMs;
      else if (lengthMs(motion) > 0) motions.push(motion);
    }
  });
  return motions;
}

/** Without a speed, the leg on the reading's other side tells. */
function wasMoving(reading: Reading, beyond: Leg | undefined): boolean {
  if (reading.speedKmh !== undefined || reading.ignitionOn === false) return isUnderWay(reading);
  return beyond !== undefined && beyond.leaves && lengthMs(beyond) <= MAX_REPORT_GAP_MS;
}

function motionsIn(
  leg: Leg,
  { movedAtStart, movedAtEnd }: { movedAtStart: boolean; movedAtEnd: boolean },
  engineOff: readonly Span[],
  { minimumStopMs, maximumGapMs, stopRadiusKm }: Thresholds,
): Motion[] {
  const { from, to, straightKm, odometerKm } = leg;
  const isSilence = lengthMs(leg) > MAX_REPORT_GAP_MS;
  const offTimes = overlapping(engineOff, leg);
  const wasOff = timeInside(offTimes, leg) === lengthMs(leg);
  const km = Math.max(straightKm, odometerKm ?? 0);
  const part = (state: Motion['state'], startMs: number, endMs: number, isSure = !isSilence): Motion => ({
    startMs,
    endMs,
    state,
    basis: isSure ? 'REPORTS' : 'ESTIMATE',
  });

  // Whether this is a crossing or drift shows only in how far such legs get together.
  if (leg.leaves && wasOff && (isSilence ? odometerKm === 0 && km > DRIFT_KM : !odometerKm))
    return [part('CARRIED', leg.startMs, leg.endMs)];
  const stoodByOdometer = odometerKm === 0 && (km > ODOMETER_STEP_KM || !Number.isInteger(to.odometerKm));
  const isScatter =
    stoodByOdometer ||
    (!odometerKm && (wasOff || (km <= 2 * stopRadiusKm && lengthMs(leg) >= minimumStopMs)));
  if (!leg.leaves || (km <= DRIFT_KM && isScatter && !isUnderWay(from) && !isUnderWay(to)))
    return [part('STANDING', leg.startMs, leg.endMs, !isSilence || wasOff || odometerKm !== undefined)];

  // The vehicle moved while the engine was not known to be off, unless that leaves too little time.
  const running = gapsIn(leg, offTimes);
  const { startMs, endMs } = reachKm(totalMs(running)) >= km ? extentOf(running) : leg;
  const speeds = [from, to].filter(isUnderWay).map((reading) => reading.speedKmh ?? 0);
  const neededMs = Math.ceil((km / Math.max(CRUISING_KMH, ...speeds)) * (HOUR_MS / 1000)) * 1000;
  const spareMs = endMs - startMs - neededMs;
  const movingIn = (fromMs: number, toMs: number): Motion[] => [
    part('STANDING', leg.startMs, fromMs),
    part('MOVING', fromMs, toMs, endMs - startMs <= MAX_REPORT_GAP_MS),
    part('STANDING', toMs, leg.endMs),
  ];

  if (spareMs < minimumStopMs) return movingIn(startMs, endMs);
  if (movedAtStart && !movedAtEnd) return movingIn(startMs, startMs + neededMs);
  if (movedAtEnd && !movedAtStart) return movingIn(endMs - neededMs, endMs);

  // It stood at both ends of a long silence, so there is no telling when it moved.
  const engineRan = from.ignitionOn === true || endMs - startMs < lengthMs(leg);
  const hasMoved = km > (odometerKm === undefined ? DRIFT_KM : ODOMETER_STEP_KM);
  if (!movedAtStart && !engineRan && hasMoved && spareMs > maximumGapMs) return [];

  // A box that sleeps reports last on arriving and first on leaving. One that is at speed at both ends lost its signal.
  const isAtSpeed = speeds.length === 2 && Math.min(...speeds) >= CRUISING_KMH && spareMs <= maximumGapMs;
  if (km <= DRIFT_KM && !isAtSpeed) return movingIn(endMs - neededMs, endMs);
  if (!movedAtStart || spareMs <= maximumGapMs) return movingIn(startMs, endMs);
  // It stopped somewhere on the way, and nobody knows where or when.
  return [part('MOVING', startMs, startMs + neededMs / 2), part('MOVING', endMs - neededMs / 2, endMs)];
}
