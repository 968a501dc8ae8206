import type { Span } from '@trimodal/processing/time';
import { Temporal } from 'temporal-polyfill';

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

/** The zone's name in its proper letter case, or nothing if there is no such zone. */
export function knownTimeZone(name: string): string | undefined {
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    return undefined;
  }
}

export function localTimeZone(): string {
  return knownTimeZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC';
}

export function spanOf({ from, to }: { from: string; to: string }): Span {
  return { startMs: Date.parse(from), endMs: Date.parse(to) };
}
