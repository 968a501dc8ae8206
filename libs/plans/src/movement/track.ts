import { HOUR_MS, MINUTE_MS, type Span } from '@trimodal/processing';
import type { SupportEvidence } from '../evidence/evidence';
import { sumOf } from '../lists';
import { isPoint, kmBetween, type Point } from '../places/point';
import { joined } from '../timeline/spans';

export type Reading = Pick<
  SupportEvidence,
  'atMs' | 'latitude' | 'longitude' | 'odometerKm' | 'speedKmh' | 'ignitionOn'
> & {
  eventDomain?: SupportEvidence['eventDomain'];
};
export type Fix = Reading & Point;
export type OdometerReading = Reading & { odometerKm: number };

/** What one device says of a vehicle, without what cannot be true. Each list is in time order. */
export interface Track {
  /** A new run begins where the position jumps and stays there. */
  fixRuns: Fix[][];
  /** A new run begins where the odometer does, as when the device is exchanged. */
  odometerRuns: OdometerReading[][];
  engineOn: Span[];
  engineOff: Span[];
  /** How many positions and odometer values were left out. */
  rejected: number;
}

/** No road vehicle is faster. */
const TOP_SPEED_KMH = 250;

/** A standing receiver reports a few km/h. */
const MOVING_KMH = 10;

/** How long a device may be wrong, as when its clock is set back by an hour or two and two tracks interleave. */
const RECOVERY_MS = 3 * HOUR_MS;

/** Reports that are further apart have a silence between them. */
export const MAX_REPORT_GAP_MS = 15 * MINUTE_MS;

/** Reflections carry the position of a standing vehicle this far at most. */
export const DRIFT_KM = 2;

/** A tachograph counts whole kilometres. */
export const ODOMETER_STEP_KM = 1;

/** A box with the engine running reports far more often than this. */
const MAX_ENGINE_SILENCE_MS = 2 * HOUR_MS;

export function isUnderWay({ speedKmh = 0, ignitionOn }: Reading): boolean {
  return speedKmh >= MOVING_KMH && ignitionOn !== false;
}

export function reachKm(ms: number): number {
  return (ms / HOUR_MS) * TOP_SPEED_KMH;
}

/** @param readings in time order */
export function trackOf(readings: readonly Reading[], stopRadiusKm: number): Track {
  const metered = readings.filter((it): it is OdometerReading => it.odometerKm !== undefined);
  const odometerRuns = plausibleRuns(metered, (a, b) => {
    const km = b.odometerKm - a.odometerKm;
    return km >= 0 && km <= reachKm(b.atMs - a.atMs) + ODOMETER_STEP_KM;
  });
  const sound: Reading[] = odometerRuns.flat();

  // The sound readings are in the order of all.
  let next = 0;
  const located = readings
    .map((it) =>
      sound[next] === it
        ? sound[next++]
        : it.odometerKm === undefined
          ? it
          : { ...it, odometerKm: undefined },
    )
    .filter(isPoint);
  const canFollow = (a: Fix, b: Fix): boolean =>
    kmBetween(a, b) <= reachKm(b.atMs - a.atMs) + 2 * stopRadiusKm;
  const fixRuns = plausibleRuns(withoutSpikes(located, stopRadiusKm), canFollow);
  const keptFixes = sumOf(fixRuns, (run) => run.length);

  return {
    fixRuns,
    odometerRuns,
    ...engineTimes(readings),
    rejected: metered.length - sound.length + located.length - keptFixes,
  };
}

/** Leaves out the readings that cannot follow the last good one. If none can for hours, a new run begins. */
function plausibleRuns<T extends Reading>(readings: readonly T[], canFollow: (a: T, b: T) => boolean): T[][] {
  // Everything is measured against the first, so that must be a good one.
  const [first, second, third] = readings;
  const start = third && !canFollow(first, second) && canFollow(second, third) ? 1 : 0;
  if (!first) return [];

  const runs = [[readings[start]]];
  let searchedTo = 0;
  for (let i = start + 1; i < readings.length; i++) {
    const run = runs[runs.length - 1];
    const last = run[run.length - 1];
    let found = i;
    if (!canFollow(last, readings[i])) {
      // What was searched in vain is not searched again, which keeps the time linear.
      const untilMs = i < searchedTo ? -Infinity : readings[i].atMs + RECOVERY_MS;
      const isInReach = (): boolean =>
        found < readings.length && (found <= i + 1 || readings[found].atMs <= untilMs);
      while (isInReach() && !canFollow(last, readings[found])) found++;
      if (!isInReach()) {
        searchedTo = Math.max(searchedTo, found);
        runs.push([readings[i]]);
        continue;
      }
    }
    run.push(readings[(i = found)]);
  }
  return runs.filter((run) => run.length > 1 || runs.length === 1);
}

/** Between hourly reports a stray fix needs no impossible speed. It shows by going out and back with no other sign of it. */
function withoutSpikes(fixes: readonly Fix[], stopRadiusKm: number): Fix[] {
  const kept: Fix[] = [];
  fixes.forEach((fix, i) => {
    const [before, after] = [kept.at(-1) ?? fixes.at(i + 2), fixes.at(i + 1) ?? kept.at(-2)];
    // The first and the last fix have both witnesses on one side, who must be close in time.
    const isEnd = kept.length === 0 || i === fixes.length - 1;
    const isWitness = (other?: Fix): other is Fix =>
      other !== undefined && (!isEnd || Math.abs(other.atMs - fix.atMs) <= 2 * MAX_REPORT_GAP_MS);
    if (!isWitness(before) || !isWitness(after) || !isSpike(before, fix, after, stopRadiusKm)) kept.push(fix);
  });
  return kept;
}

function isSpike(before: Fix, fix: Fix, after: Fix, stopRadiusKm: number): boolean {
  const outKm = kmBetween(before, fix);
  if (outKm <= stopRadiusKm) return false;
  const detourKm = Math.min(outKm, kmBetween(fix, after));
  if (detourKm <= 2 * kmBetween(before, after)) return false;
  if (before.odometerKm !== undefined && after.odometerKm !== undefined)
    return spreadKm([before, fix, after]) < detourKm / 2;
  if (isUnderWay(fix))
    return detourKm > ((fix.speedKmh ?? 0) * Math.abs(after.atMs - before.atMs)) / HOUR_MS + stopRadiusKm;
  return before.ignitionOn === fix.ignitionOn && fix.ignitionOn === after.ignitionOn;
}

/** A state holds until the next report. If that only shows the other state, nobody knows when it changed. */
function engineTimes(readings: readonly Reading[]): Pick<Track, 'engineOn' | 'engineOff'> {
  const on: Span[] = [];
  const off: Span[] = [];
  let last: Reading | undefined;
  for (const reading of readings) {
    if (reading.ignitionOn === undefined) continue;
    if (last && last.atMs < reading.atMs) {
      const span = { startMs: last.atMs, endMs: reading.atMs };
      const wasSwitched = reading.eventDomain === 'IGNITION';
      if (!last.ignitionOn && (wasSwitched || !reading.ignitionOn)) off.push(span);
      if (last.ignitionOn && (wasSwitched || span.endMs - span.startMs <= MAX_ENGINE_SILENCE_MS))
        on.push(span);
    }
    last = reading;
  }
  return { engineOn: joined(on), engineOff: joined(off) };
}

function spreadKm(readings: readonly Reading[]): number {
  const values = readings.flatMap((reading) => reading.odometerKm ?? []);
  return Math.max(...values) - Math.min(...values);
}
