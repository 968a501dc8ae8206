import type { Parameter, Span } from '@trimodal/processing';
import { Temporal } from 'temporal-polyfill';

export const TIME_ZONE: Parameter<string> = {
  name: 'timeZone',
  type: 'string',
  default: 'UTC',
  description: 'The time zone in which days begin.',
  expected: 'a time zone such as Europe/Vienna',
  accepts: isTimeZone,
};

function isTimeZone(value: unknown): boolean {
  try {
    return typeof value === 'string' && Boolean(new Temporal.ZonedDateTime(0n, value));
  } catch {
    return false;
  }
}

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
  let date = Temporal.Instant.fromEpochMilliseconds(span.startMs).toZonedDateTimeISO(timeZone).toPlainDate();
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
