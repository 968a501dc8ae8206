import { DAY_MS, type Span } from '@trimodal/processing/time';

export const WEEK_MS = 7 * DAY_MS;

/** The epoch began on a Thursday. */
const FIRST_MONDAY_MS = -3 * DAY_MS;

/** Numbers the weeks of Art. 4(i), Monday to Sunday, in UTC as a tachograph counts them. */
export function weekOf(ms: number): number {
  return Math.floor((ms - FIRST_MONDAY_MS) / WEEK_MS);
}

/** The week of a span's last moment. */
export function lastWeekOf(span: Span): number {
  return weekOf(span.endMs - 1);
}

export function weekSpan(first: number, last = first): Span {
  return { startMs: FIRST_MONDAY_MS + first * WEEK_MS, endMs: FIRST_MONDAY_MS + (last + 1) * WEEK_MS };
}

export function weeksTouching(span: Span): number[] {
  const first = weekOf(span.startMs);
  return Array.from({ length: lastWeekOf(span) - first + 1 }, (_, i) => first + i);
}
