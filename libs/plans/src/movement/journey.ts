import { gapsIn, lengthMs, MINUTE_MS, overlapping, type Span } from '@trimodal/processing';
import { kmBetween } from '../places/point';
import { runsOf } from '../timeline/runs';
import { during, extentOf, joined, layered, timeInside, totalMs } from '../timeline/spans';
import type { ActivityInterval } from '../timeline/timeline';
import { type Device, isReported } from './device';
import { distanceOver } from './distance';
import type { Motion } from './motion';
import type { Thresholds } from './parameters';
import { DRIFT_KM, ODOMETER_STEP_KM } from './track';

export interface Sources {
  telematics: Device;
  tachograph: Device;
  /** What was recorded for the driver's seat, in time order and without overlaps. */
  seat: ActivityInterval[];
}

export interface Trip extends Span {
  carried: boolean;
}

/** Trips, stops and gaps follow each other from a vehicle's first record to its last. */
export interface Journey {
  motions: Motion[];
  /** The trips without their short halts. */
  moving: Span[];
  trips: Trip[];
  stops: Span[];
  gaps: Span[];
}

/** Where nothing measures the distance, less driving than this is taken for a move about the yard. */
const SHORTEST_UNMEASURED_TRIP_MS = 3 * MINUTE_MS;

function isInMotion(motion: Motion): boolean {
  return motion.state !== 'STANDING';
}

export function journeyOf(sources: Sources, thresholds: Thresholds): Journey {
  const { minimumStopMs } = thresholds;
  const motions = combinedMotions(sources);
  const inMotion = motions.filter(isInMotion);
  const runs = runsOf(inMotion, minimumStopMs - 1, (a, b) => a.state === b.state).filter((run) =>
    isTrip(run, sources, inMotion, thresholds),
  );
  const trips = runs.map((run) => ({ ...extentOf(run), carried: run[0].state === 'CARRIED' }));
  const known = joined(motions, minimumStopMs - 1);
  return {
    motions,
    moving: joined(runs.flat()),
    trips,
    stops: known
      .flatMap((span) => gapsIn(span, overlapping(trips, span)))
      .filter((stop) => lengthMs(stop) >= minimumStopMs),
    gaps: known.length > 0 ? gapsIn(extentOf(known), known) : [],
  };
}

/** Activities are exact to the minute, so they come first. But a move that they miss altogether still happened. */
function combinedMotions({ telematics, tachograph, seat }: Sources): Motion[] {
  const recorded = seat.map(({ startMs, endMs, activityType }): Motion => ({
    startMs,
    endMs,
    state: activityType === 'DRIVE' ? 'MOVING' : 'STANDING',
    basis: 'ACTIVITY',
  }));
  const drives = recorded.filter(isInMotion);
  const missed = telematics.motions.filter(
    (motion) =>
      isInMotion(motion) &&
      isReported(motion) &&
      (motion.state === 'CARRIED' || timeInside(drives, motion) === 0),
  );
  return layered(drives, missed, recorded, telematics.motions, tachograph.motions);
}

function isTrip(
  run: Motion[],
  sources: Sources,
  moving: readonly Span[],
  { minimumTripKm }: Thresholds,
): boolean {
  const span = extentOf(run);
  const fixes =
    [sources.telematics, sources.tachograph]
      .map((it) => during(it.fixes, span))
      .find((it) => it.length > 1) ?? [];
  if (run[0].state === 'CARRIED')
    return fixes.length > 1 && kmBetween(fixes[0], fixes[fixes.length - 1]) > DRIFT_KM;

  const distance = distanceOver(sources, span, moving);
  if (!distance) return totalMs(run) >= SHORTEST_UNMEASURED_TRIP_MS;
  if (distance.km < minimumTripKm) return false;
  if (distance.source === 'ODOMETER' && distance.km > ODOMETER_STEP_KM) return true;
  if (run.some((motion) => motion.basis !== 'REPORTS')) return true;

  // Scatter adds up to any distance, but gets nowhere.
  return fixes.length < 2 || fixes.some((fix) => kmBetween(fixes[0], fix) >= minimumTripKm);
}
