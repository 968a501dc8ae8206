import { lengthMs, overlapping, type Span } from '@trimodal/processing';
import { greatest } from '../lists';
import type { Rest } from './daily-rest';
import type { Finding } from './finding';
import { LIMITS } from './limits';
import { type DriverRecord, firstDutyMs, lastDutyMs } from './record';
import { isWeekly } from './rest-periods';
import { duration } from '../calendar/words';

/** Any rest of 24 hours restarts the six days, whether or not it is the one counted for its week. */
export function lateWeeklyRests(record: DriverRecord, rests: readonly Rest[]): Finding[] {
  const weekly = rests.filter(isWeekly);
  const starts = [firstDutyMs(record), ...weekly.map((rest) => rest.endMs)];
  // A rest that the record ends in may be the weekly one, even if a ferry interrupted it.
  const lastRest = rests.at(-1);
  const openEndMs = lastRest?.endMs === record.endMs ? lastRest.startMs : lastDutyMs(record);

  return starts
    .map((startMs, i) => ({ startMs, endMs: weekly[i]?.startMs ?? openEndMs }))
    .filter((span) => lengthMs(span) > LIMITS.betweenWeeklyRests.ms)
    .map((span) => lateRest(record, span));
}

function lateRest(record: DriverRecord, span: Span): Finding {
  const limit = LIMITS.betweenWeeklyRests;
  const longest = greatest(overlapping(record.pauses, span), lengthMs);
  return {
    ...span,
    limit,
    measuredMs: lengthMs(span),
    explain: (clock) =>
      `Went ${duration(lengthMs(span))} without a weekly rest, ${clock.during(span)}. ` +
      `One was due to begin after ${duration(limit.ms)}, by ${clock.at(span.startMs + limit.ms)}.` +
      (longest
        ? ` The longest rest in between, ${duration(lengthMs(longest))} from ${clock.at(longest.startMs)}, was short of 24 h.`
        : ''),
  };
}
