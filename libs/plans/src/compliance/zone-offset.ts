import { Temporal } from 'temporal-polyfill';
import { weekOf, weekSpan } from './weeks';

/** A time zone's distance from UTC at an instant. */
export type ZoneOffset = (ms: number) => number;

/** Time zone arithmetic is slow, so an instant is looked up only in a week in which the clocks change. */
export function zoneOffset(timeZone: string): ZoneOffset {
  const lookUp: ZoneOffset = (ms) =>
    Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;
  const byWeek = new Map<number, number>();
  const atStartOf = (week: number): number => {
    const offsetMs = byWeek.get(week) ?? lookUp(weekSpan(week).startMs);
    byWeek.set(week, offsetMs);
    return offsetMs;
  };
  return (ms) => {
    const week = weekOf(ms);
    return atStartOf(week) === atStartOf(week + 1) ? atStartOf(week) : lookUp(ms);
  };
}
