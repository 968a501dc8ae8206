import type { ActivityType } from '@trimodal/events';
import type { DayDto, Infringement, RecognisedRest } from '@trimodal/plans';
import { weekdayOf } from '@trimodal/plans/calendar';
import {
  clip,
  contains,
  DAY_MS,
  lengthMs,
  overlapping,
  overlaps,
  SECOND_MS,
  type Span,
  spanOf,
} from '@trimodal/processing/time';
import type { Findings } from './findings';

export interface Stretch extends Span {
  activityType: ActivityType;
  vehicleKey?: string;
}

/** An infringement with the number that it has in every view. */
export interface Mark extends Span {
  number: number;
  infringement: Infringement;
}

export interface Day extends Span {
  totals: DayDto;
  stretches: Stretch[];
  marks: Mark[];
  /** Those that begin on this day. */
  rests: RecognisedRest[];
}

/** Monday to Sunday, or the part of it in the period. Weeks in a row with nothing to show are one. */
export interface Week extends Span {
  days: Day[];
  /** The infringements about weeks, which would cover every day's strip. */
  marks: Mark[];
  blank: boolean;
}

/** The longest that one shift and its rest can last: 30 hours in a crew, with room for a late rest. */
const LONGEST_DAY_MARK_MS = 2 * DAY_MS;

export function marksOf(infringements: readonly Infringement[]): Mark[] {
  return infringements.map((infringement, i) => ({ ...spanOf(infringement), number: i + 1, infringement }));
}

export function fitsOnDays(mark: Mark): boolean {
  return lengthMs(mark) <= LONGEST_DAY_MARK_MS;
}

export function daysOf({ period, workingTime, compliance }: Findings): Day[] {
  const stretches = workingTime.activityIntervals.map(({ startedAt, endedAt, activityType, vehicleKey }) => ({
    ...spanOf({ from: startedAt, to: endedAt }),
    activityType,
    vehicleKey,
  }));
  const marks = marksOf(compliance?.infringements ?? []).filter(fitsOnDays);
  const rests = (compliance?.rests ?? []).map((rest) => ({ rest, atMs: Date.parse(rest.from) }));
  let endMs = period.startMs;
  return workingTime.days.map((totals) => {
    // A day's totals add up to its length, also when the clocks change.
    const seconds = totals.operationSeconds + totals.breakRestSeconds + totals.unknownSeconds;
    const span = { startMs: endMs, endMs: (endMs += Math.round(seconds * SECOND_MS)) };
    return {
      ...span,
      totals,
      stretches: overlapping(stretches, span).map((stretch) => clip(stretch, span)),
      marks: marks.filter((mark) => overlaps(mark, span)),
      rests: rests.filter(({ atMs }) => contains(span, atMs)).map(({ rest }) => rest),
    };
  });
}

export function weeksOf(findings: Findings): Week[] {
  const marks = marksOf(findings.compliance?.infringements ?? []).filter((mark) => !fitsOnDays(mark));
  const days = daysOf(findings);
  const starts = days.flatMap((day, i) => (i === 0 || weekdayOf(day.totals) === 1 ? [i] : []));
  const weeks: Week[] = [];
  for (const own of starts.map((start, i) => days.slice(start, starts[i + 1]))) {
    const span = { startMs: own[0].startMs, endMs: own[own.length - 1].endMs };
    const week = {
      ...span,
      days: own,
      marks: marks.filter((mark) => belongsTo(mark, span, findings.period)),
    };
    const blank = week.marks.length === 0 && own.every(isBlank);
    const before = weeks.at(-1);
    if (blank && before?.blank) before.endMs = span.endMs;
    else weeks.push({ ...week, blank });
  }
  return weeks;
}

/** The law's weeks are UTC's, so an infringement about one reaches a few hours into the next local week. */
function belongsTo(mark: Mark, week: Span, period: Span): boolean {
  const shown = clip(mark, period);
  return overlaps(shown, week) && lengthMs(clip(shown, week)) >= Math.min(DAY_MS, lengthMs(shown) / 2);
}

function isBlank({ stretches, marks, rests }: Day): boolean {
  return stretches.length + marks.length + rests.length === 0;
}
