import { lengthMs, overlapping, type Span } from '@trimodal/processing';
import { sumOf } from '../lists';
import { totalMs } from '../timeline/spans';
import { DAILY_REST, FERRY, LIMITS } from './limits';
import { type DriverRecord } from './record';

/** Time that may count as one rest: a pause, or two or three that a ferry or train crossing joins (Art. 9(1)). */
export interface RestPeriod extends Span {
  pieces: Span[];
  /** Without the interruptions. */
  restMs: number;
}

export function restPeriodOf(pieces: Span[]): RestPeriod {
  return {
    startMs: pieces[0].startMs,
    endMs: pieces[pieces.length - 1].endMs,
    pieces,
    restMs: totalMs(pieces),
  };
}

export function isInterrupted(period: RestPeriod): boolean {
  return period.pieces.length > 1;
}

/** Every way to read a rest that begins in the window, by start and then by length. */
export function restPeriodsFrom(record: DriverRecord, window: Span): RestPeriod[] {
  return overlapping(record.pauses, window).flatMap((pause) => {
    const periods = [restPeriodOf([pause])];
    if (record.ferries.length === 0) return periods;

    let period = periods[0];
    for (let next = pauseAfter(record, pause); next; next = pauseAfter(record, next)) {
      period = restPeriodOf([...period.pieces, next]);
      if (!withinFerryAllowance([period])) break;
      if (ferryPieces(record, period).length > 0) periods.push(period);
    }
    return periods;
  });
}

/** The pause that follows closely enough for the time between to be an interruption. */
function pauseAfter(record: DriverRecord, { endMs }: Span): Span | undefined {
  return overlapping(record.pauses, { startMs: endMs, endMs: endMs + FERRY.interruptionsMs + 1 })[0];
}

/** The pieces spent aboard. The flag is set by hand, often while still boarding, so the interruption before a piece counts with it. */
function ferryPieces(record: DriverRecord, { pieces }: RestPeriod): Span[] {
  return pieces.filter((piece, i) => {
    const boardingMs = pieces[i - 1]?.endMs ?? piece.startMs;
    return overlapping(record.ferries, { startMs: boardingMs, endMs: piece.endMs }).length > 0;
  });
}

/** The parts of a split rest share the two interruptions and the hour. */
function withinFerryAllowance(parts: RestPeriod[]): boolean {
  const interruptions = sumOf(parts, (part) => part.pieces.length - 1);
  const interruptionsMs = sumOf(parts, (part) => lengthMs(part) - part.restMs);
  return interruptions <= FERRY.interruptions && interruptionsMs <= FERRY.interruptionsMs;
}

/** Those of the periods that could be the first part of a split rest whose second part is `second`. */
export function firstPartsFor(second: RestPeriod, periods: readonly RestPeriod[]): RestPeriod[] {
  return periods.filter(
    (first) =>
      first.restMs >= DAILY_REST.firstPartMs &&
      first.endMs < second.startMs &&
      withinFerryAllowance([first, second]),
  );
}

export function isWeekly(period: RestPeriod): boolean {
  return period.restMs >= LIMITS.reducedWeeklyRest.ms;
}

/** A regular weekly rest may be interrupted only for a long crossing. The timetable is unknown, so the rest aboard stands for it. */
export function isRegularWeekly(record: DriverRecord, period: RestPeriod): boolean {
  const regularMs = LIMITS.regularWeeklyRest.ms;
  return (
    period.pieces.some((piece) => lengthMs(piece) >= regularMs) ||
    (period.restMs >= regularMs &&
      totalMs(ferryPieces(record, period)) >= FERRY.crossingForRegularWeeklyRestMs)
  );
}
