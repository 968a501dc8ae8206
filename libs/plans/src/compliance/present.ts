import type { ActivityType } from '@trimodal/events';
import { formatInstant, lengthMs, MINUTE_MS, type Span } from '@trimodal/processing';
import type { Clock } from '../calendar/clock';
import { sumOf } from '../lists';
import { timeInside } from '../timeline/spans';
import type { Rest } from './daily-rest';
import type { Finding } from './finding';
import { LIMITS, severityOf } from './limits';
import { type DriverRecord } from './record';
import { isInterrupted, isRegularWeekly, isWeekly, restPeriodOf } from './rest-periods';
import type { CompensationOwed, Infringement, RecognisedRest, TimeRange } from './result';
import type { Debt } from './weekly-readings';
import { duration } from '../calendar/words';

const ACTIVITY_WORDS: Record<ActivityType, string> = {
  DRIVE: 'driving',
  WORK: 'work',
  AVAILABILITY: 'availability',
  BREAK_REST: 'rest',
};

export function rangeOf({ startMs, endMs }: Span): TimeRange {
  return { from: formatInstant(startMs), to: formatInstant(endMs) };
}

export function infringementOf(finding: Finding, record: DriverRecord, clock: Clock): Infringement {
  const { limit, measuredMs } = finding;
  const unknownMs = timeInside(record.unknown, finding.examined ?? finding);
  const caveat =
    unknownMs > 0
      ? ` For ${duration(unknownMs)} of this time no activity is recorded, and it was counted as ${ACTIVITY_WORDS[record.unknownTimeAs]}.`
      : '';
  return {
    rule: limit.rule,
    minutes: measuredMs / MINUTE_MS,
    limit: limit.ms / MINUTE_MS,
    severity: severityOf(limit, measuredMs),
    article: limit.article,
    ...rangeOf(finding),
    explanation: finding.explain(clock) + caveat,
    unknownMinutes: unknownMs / MINUTE_MS,
  };
}

/** The rest that the record begins in, if enough of it is there to call it one. */
export function openingRests(record: DriverRecord): Rest[] {
  return record.pauses
    .slice(0, 1)
    .filter((pause) => pause.startMs === record.startMs && lengthMs(pause) >= LIMITS.reducedDailyRest.ms)
    .map((pause) => ({
      ...restPeriodOf([pause]),
      kind: lengthMs(pause) >= LIMITS.regularDailyRest.ms ? 'regular' : 'reduced',
    }));
}

/** From the start of the first part that is shown. A weekly rest is shown without one. */
export function wholeSpanOf(rest: Rest): Span {
  return { startMs: ((!isWeekly(rest) && rest.firstPart) || rest).startMs, endMs: rest.endMs };
}

export function recognisedRestOf(rest: Rest, record: DriverRecord): RecognisedRest {
  const weekly = isWeekly(rest);
  const parts = rest.firstPart && !weekly ? [rest.firstPart, rest] : [rest];
  const pieces = parts.flatMap((part) => part.pieces);
  const weeklyKind = isRegularWeekly(record, rest) ? 'regular' : 'reduced';
  return {
    type: weekly ? 'weekly' : 'daily',
    kind: weekly ? weeklyKind : rest.kind,
    ...rangeOf(wholeSpanOf(rest)),
    restMinutes: parts.map((part) => part.restMs / MINUTE_MS),
    pieces: pieces.map(rangeOf),
    ferry: parts.some(isInterrupted),
    unknownMinutes: sumOf(pieces, (piece) => timeInside(record.unknown, piece)) / MINUTE_MS,
    incomplete: rest.startMs === record.startMs || rest.endMs === record.endMs,
  };
}

export function compensationOf({ rest, owedMs, dueMs }: Debt): CompensationOwed {
  return { ...rangeOf(rest), minutes: owedMs / MINUTE_MS, dueBy: formatInstant(dueMs) };
}
