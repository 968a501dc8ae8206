import { SECOND_MS, type Span } from '@trimodal/processing';
import { centreOf, isPoint, kmBetween, type Point } from '../places/point';
import { DRIFT_KM, isUnderWay, ODOMETER_STEP_KM, type Reading } from './track';

/** From one reading to a later one. */
export interface Leg extends Span {
  from: Reading;
  to: Reading;
  /** It leaves the spot where it began, by position or by odometer. */
  leaves: boolean;
  /** From spot to spot, so that scatter adds nothing. */
  straightKm: number;
  odometerKm?: number;
}

/** Where a vehicle is, until a reading shows that it has left. */
interface Spot {
  arrival: Reading;
  /** How many legs there were on arrival. */
  legCount: number;
  odometerKm?: number;
  fixes: Point[];
  centre?: Point;
}

/** A few fixes place a spot well enough, and show whether one that left it comes back. */
const FIXES_PER_SPOT = 7;

/** A spot that is left sooner was only passed. */
const PASSING_MS = 90 * SECOND_MS;

/**
 * The legs of one run. Readings are compared with the spot where the vehicle is and not with each other,
 * since between two reports a crawling vehicle moves less than a standing one scatters.
 */
export function legsOf(run: readonly Reading[], stopRadiusKm: number, byPosition: boolean): Leg[] {
  const legs: Leg[] = [];
  let spot: Spot = { arrival: run[0], legCount: 0, fixes: [] };
  let lastCounted = run[0];

  run.forEach((to, i) => {
    const fix = byPosition && isPoint(to) ? to : undefined;
    if (i > 0) {
      const leaves =
        (fix !== undefined && hasLeft(spot, run, i, stopRadiusKm)) ||
        hasAdvanced(spot.odometerKm, to.odometerKm, byPosition, stopRadiusKm);
      const wasPassed = leaves && to.atMs - spot.arrival.atMs <= PASSING_MS;
      if (wasPassed) legs.length = spot.legCount;
      const from = wasPassed ? spot.arrival : run[i - 1];

      if (to.odometerKm !== lastCounted.odometerKm || to.ignitionOn === false) lastCounted = to;
      const km = (to.odometerKm ?? NaN) - (from.odometerKm ?? NaN);
      const isStuck =
        km === 0 && leaves && fix && isPoint(lastCounted) && kmBetween(lastCounted, fix) > DRIFT_KM;
      legs.push({
        startMs: from.atMs,
        endMs: to.atMs,
        from,
        to,
        leaves,
        straightKm: leaves && fix ? kmBetween(spot.fixes[0], fix) : 0,
        odometerKm: km >= 0 && !isStuck ? km : undefined,
      });
      if (leaves) spot = { arrival: to, legCount: legs.length, fixes: [] };
    }
    spot.odometerKm ??= to.odometerKm;
    if (fix && spot.fixes.length < FIXES_PER_SPOT)
      spot.centre = spot.fixes.push(fix) > 2 ? centreOf(spot.fixes) : spot.fixes[0];
  });
  return legs;
}

function hasLeft({ centre }: Spot, run: readonly Reading[], i: number, stopRadiusKm: number): boolean {
  const awayKm = (reading: Reading): number => (centre && isPoint(reading) ? kmBetween(centre, reading) : 0);
  const km = awayKm(run[i]);
  if (km <= stopRadiusKm) return false;
  if (km > 4 * stopRadiusKm || isUnderWay(run[i])) return true;
  return run.slice(i + 1, i + FIXES_PER_SPOT).every((later) => awayKm(later) > stopRadiusKm);
}

/** A whole kilometre may tick over within a metre, so against a position that stays it proves nothing. */
function hasAdvanced(fromKm = NaN, toKm = NaN, isLocated: boolean, stopRadiusKm: number): boolean {
  const isCoarse = isLocated && Number.isInteger(fromKm) && Number.isInteger(toKm);
  return toKm - fromKm > (isCoarse ? ODOMETER_STEP_KM : stopRadiusKm);
}
