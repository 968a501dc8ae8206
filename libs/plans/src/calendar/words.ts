import { DAY_MS, formatInstant, MINUTE_MS, type Span } from '@trimodal/processing';
import { zoneOffset } from './zone-offset';

/** Writes times as a driver reads them. */
export interface Clock {
  /** `Tue 5 Aug 03:59` */
  at(ms: number): string;
  /** `from Tue 5 Aug 03:59 to 13:30 UTC` */
  during(span: Span): string;
}

export function clockOf(zone: string): Clock {
  const offsetMs = zoneOffset(zone);
  const local = (ms: number): number => ms + offsetMs(ms);
  const time = (ms: number): string => formatInstant(local(ms)).slice(11, 16);
  const at = (ms: number): string => `${day(local(ms))} ${time(ms)}`;
  const date = (ms: number): number => Math.floor(local(ms) / DAY_MS);
  return {
    at,
    during: ({ startMs, endMs }) =>
      `from ${at(startMs)} to ${date(startMs) === date(endMs) ? time(endMs) : at(endMs)} ${zone}`,
  };
}

/** The day in UTC: `Tue 5 Aug`. */
function day(ms: number): string {
  const text = new Date(ms).toUTCString(); // Tue, 05 Aug 2025 …
  return `${text.slice(0, 3)} ${Number(text.slice(5, 7))} ${text.slice(8, 11)}`;
}

/** Whole weeks by their first and last day: `Mon 4 Aug to Sun 10 Aug`. */
export function days({ startMs, endMs }: Span): string {
  return `${day(startMs)} to ${day(endMs - 1)}`;
}

/** `45 min`, `9 h`, `4 h 30 min` */
export function duration(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS);
  if (minutes < 60) return `${minutes} min`;
  return minutes % 60 === 0 ? `${minutes / 60} h` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
