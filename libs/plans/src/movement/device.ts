import { lengthMs, type Span } from '@trimodal/processing';
import { layered } from '../timeline/spans';
import { type Leg, legsOf } from './legs';
import { type Motion, motionsOf } from './motion';
import type { Thresholds } from './parameters';
import { type Fix, type OdometerReading, type Reading, type Track, trackOf } from './track';

/** A telematics box or a tachograph. Each has an odometer and a clock of its own, so their readings are never mixed. */
export interface Device extends Track {
  fixes: Fix[];
  odometer: OdometerReading[];
  fixLegs: Leg[];
  odometerLegs: Leg[];
  motions: Motion[];
}

export function deviceOf(readings: readonly Reading[], thresholds: Thresholds): Device {
  const track = trackOf(readings, thresholds.stopRadiusKm);
  const legsIn = (runs: Reading[][], byPosition: boolean): Leg[] =>
    runs.flatMap((run) => legsOf(run, thresholds.stopRadiusKm, byPosition)).filter(takesTime);
  const [fixLegs, odometerLegs] = [legsIn(track.fixRuns, true), legsIn(track.odometerRuns, false)];

  const byPosition = motionsOf(fixLegs, track.engineOff, thresholds);
  const hasOwnOdometer = track.odometerRuns.some((run) => run.some((it) => it.latitude === undefined));
  const byOdometer = hasOwnOdometer ? motionsOf(odometerLegs, track.engineOff, thresholds) : [];
  return {
    ...track,
    fixes: track.fixRuns.flat(),
    odometer: track.odometerRuns.flat(),
    fixLegs,
    odometerLegs,
    motions: layered(byPosition.filter(isReported), byOdometer.filter(isReported), byPosition, byOdometer),
  };
}

export function isReported(motion: Motion): boolean {
  return motion.basis === 'REPORTS';
}

function takesTime(span: Span): boolean {
  return lengthMs(span) > 0;
}
