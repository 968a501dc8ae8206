import type { Span } from '@trimodal/processing';
import { Temporal } from 'temporal-polyfill';

/** From midnight to midnight, so 23 or 25 hours when the clocks change. */
export interface LocalDay extends Span {
  /** `2026-05-04` */
  date: string;
}

// Time zone arithmetic is slow, and all partitions of an execution ask for the same days.
let last: { request: string; days: readonly LocalDay[] } | undefined;

/** The whole days that overlap a span. */
export function localDays(span: Span, timeZone: string): readonly LocalDay[] {
  const request = `${span.startMs} ${span.endMs} ${timeZone}`;
  if (last?.request !== request) last = { request, days: computeDays(span, timeZone) };
  return last.days;
}

function computeDays(span: Span, timeZone: string): LocalDay[] {
  const days: LocalDay[] = [];
  let date = Temporal.PlainDate.from(dayOf(span.startMs, timeZone));
  let startMs = date.toZonedDateTime(timeZone).epochMilliseconds;
  while (startMs < span.endMs) {
    const nextDate = date.add({ days: 1 });
    const endMs = nextDate.toZonedDateTime(timeZone).epochMilliseconds;
    // A zone that moves across the date line skips a day.
    if (endMs > startMs) days.push({ date: date.toString(), startMs, endMs });
    [date, startMs] = [nextDate, endMs];
  }
  return days;
}

/** From the start of the first day to the end of the last. Days are ISO dates. */
export function spanOfDays(firstDay: string, lastDay: string, timeZone: string): Span {
  return {
    startMs: Temporal.PlainDate.from(firstDay).toZonedDateTime(timeZone).epochMilliseconds,
    endMs: Temporal.PlainDate.from(lastDay).add({ days: 1 }).toZonedDateTime(timeZone).epochMilliseconds,
  };
}

/** The ISO date of an instant. */
export function dayOf(atMs: number, timeZone: string): string {
  return Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(timeZone).toPlainDate().toString();
}

/** 0 is Sunday. */
export function weekdayOf(day: Pick<LocalDay, 'date'>): number {
  return new Date(day.date).getUTCDay();
}
