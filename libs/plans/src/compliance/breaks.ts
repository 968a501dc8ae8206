import { gapsIn, lengthMs, overlapping, type Span } from '@trimodal/processing';
import { joined } from '../timeline/spans';
import type { Finding } from './finding';
import { BREAK, LIMITS, WORK_BREAKS } from './limits';
import { type DriverRecord, firstToLast, isDriving, isOnBreak, isWorking, timeSpent } from './record';
import { duration } from '../calendar/words';

/** The times between the complete breaks of Art. 7. */
export function drivingPeriods(record: DriverRecord): Span[] {
  // A complete break starts the count afresh, however little driving came before it (Case C-116/92, Charlton).
  const completeBreaks: Span[] = [];
  let firstPartTaken = false;
  for (const pause of joined(record.stretches.filter(isOnBreak))) {
    if (lengthMs(pause) >= (firstPartTaken ? BREAK.secondPartMs : BREAK.wholeMs)) {
      completeBreaks.push(pause);
      firstPartTaken = false;
    } else if (lengthMs(pause) >= BREAK.firstPartMs) {
      firstPartTaken = true;
    }
  }
  return gapsIn(record, completeBreaks);
}

export function drivingWithoutBreak(record: DriverRecord): Finding[] {
  const limit = LIMITS.drivingWithoutBreak;
  return drivingPeriods(record).flatMap((period): Finding[] => {
    const measuredMs = timeSpent(record, isDriving, period);
    if (measuredMs <= limit.ms) return [];
    const span = firstToLast(record, isDriving, period);
    const taken = workBreaks(record, span).map((pause) => duration(lengthMs(pause)));
    return [
      {
        ...span,
        limit,
        measuredMs,
        explain: (clock) =>
          `Drove ${duration(measuredMs)} ${clock.during(span)} without a complete break` +
          `${taken.length > 0 ? ` (stopped for ${taken.join(', then ')})` : ''}. ` +
          `After ${duration(limit.ms)} a break of 45 min is due, or 15 min and then 30 min.`,
      },
    ];
  });
}

export function workWithoutBreak(record: DriverRecord): Finding[] {
  const limit = LIMITS.workWithoutBreak;
  return gapsIn(record, workBreaks(record, record)).flatMap((period): Finding[] => {
    const measuredMs = timeSpent(record, isWorking, period);
    if (measuredMs <= limit.ms) return [];
    const span = firstToLast(record, isWorking, period);
    return [
      {
        ...span,
        limit,
        measuredMs,
        explain: (clock) =>
          `Drove or worked for ${duration(measuredMs)} ${clock.during(span)} with no break of at least ` +
          `${duration(WORK_BREAKS.pieceMs)}. A break is due after ${duration(limit.ms)} of work.`,
      },
    ];
  });
}

/** The breaks in a span that are long enough to count under Art. 5(2) of the Directive. */
export function workBreaks(record: DriverRecord, span: Span): Span[] {
  const pauses = joined(overlapping(record.stretches, span).filter(isOnBreak));
  return pauses.filter((pause) => lengthMs(pause) >= WORK_BREAKS.pieceMs);
}
