import type { ActivityType } from '@trimodal/events';
import { MINUTE_MS, overlapMs, overlapping, type Span } from '@trimodal/processing';
import { sumOf } from '../lists';
import { extentOf, joined } from '../timeline/spans';

export interface Stretch extends Span {
  activity: ActivityType;
  crew: boolean;
}

/** What is known of a driver. Each list is in time order and without overlaps. */
export interface Recorded {
  activities: readonly Stretch[];
  ferries: readonly Span[];
  outOfScope: readonly Span[];
}

/** A driver's time as the rules see it: in whole minutes, and with no gaps. */
export interface DriverRecord extends Span {
  stretches: Stretch[];
  /** Each unbroken run of break or rest. */
  pauses: Span[];
  /** The gaps that were filled. */
  unknown: Span[];
  unknownTimeAs: ActivityType;
  ferries: readonly Span[];
}

export type StretchTest = (stretch: Stretch) => boolean;
export const isDriving: StretchTest = ({ activity }) => activity === 'DRIVE';
const isResting: StretchTest = ({ activity }) => activity === 'BREAK_REST';

/** Working time, by Art. 3(a) of Directive 2002/15/EC. */
export const isWorking: StretchTest = ({ activity }) => activity === 'DRIVE' || activity === 'WORK';

/** A tachograph records the break of Art. 7 in a moving vehicle as availability. */
export const isOnBreak: StretchTest = (stretch) =>
  isResting(stretch) || (stretch.crew && stretch.activity === 'AVAILABILITY');

/** The record up to `untilMs`, or undefined if nothing was recorded by then. */
export function recordOf(
  { activities, ferries, outOfScope }: Recorded,
  unknownTimeAs: ActivityType,
  untilMs = Infinity,
): DriverRecord | undefined {
  const stretches: Stretch[] = [];
  const unknown: Span[] = [];
  let recordedToMs: number | undefined;

  const add = (activity: ActivityType, crew: boolean, fromMs: number, toMs: number): void => {
    const startMs = toMinute(fromMs);
    const endMs = toMinute(Math.min(toMs, untilMs));
    if (startMs < endMs) stretches.push({ startMs, endMs, activity, crew });
  };

  for (const stretch of activities) {
    const { startMs, endMs, activity, crew } = stretch;
    if (recordedToMs !== undefined && recordedToMs < startMs) {
      unknown.push({ startMs: toMinute(recordedToMs), endMs: toMinute(startMs) });
      add(unknownTimeAs, false, recordedToMs, startMs);
    }
    // Art. 6(5): driving outside the Regulation's scope is other work.
    let fromMs = startMs;
    for (const outside of isDriving(stretch) ? overlapping(outOfScope, stretch) : []) {
      add('DRIVE', crew, fromMs, outside.startMs);
      add('WORK', crew, Math.max(fromMs, outside.startMs), Math.min(endMs, outside.endMs));
      fromMs = outside.endMs;
    }
    add(activity, crew, fromMs, endMs);
    recordedToMs = endMs;
  }

  const last = stretches.at(-1);
  if (!last) return undefined;
  const pauses = joined(stretches.filter(isResting));
  return {
    startMs: stretches[0].startMs,
    endMs: last.endMs,
    stretches,
    pauses,
    unknown,
    unknownTimeAs,
    ferries,
  };
}

/** The limits are meant for tachographs, which record whole minutes. */
function toMinute(ms: number): number {
  return Math.round(ms / MINUTE_MS) * MINUTE_MS;
}

export function timeSpent(record: DriverRecord, test: StretchTest, span: Span): number {
  return sumOf(overlapping(record.stretches, span), (it) => (test(it) ? overlapMs(it, span) : 0));
}

/** From the first to the last stretch that passes the test, of which the span must hold one. */
export function firstToLast(record: DriverRecord, test: StretchTest, span: Span): Span {
  return extentOf(overlapping(record.stretches, span).filter(test));
}

/** The record assumes a weekly rest up to its first activity: no earlier history could be kinder to the driver. */
export function firstDutyMs({ startMs, pauses }: DriverRecord): number {
  return pauses[0]?.startMs === startMs ? pauses[0].endMs : startMs;
}

/** The end of the last activity. A pause after it is still going on, and may become any kind of rest. */
export function lastDutyMs({ endMs, pauses }: DriverRecord): number {
  const last = pauses.at(-1);
  return last?.endMs === endMs ? last.startMs : endMs;
}
