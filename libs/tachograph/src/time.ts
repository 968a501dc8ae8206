// Times are whole seconds since 1970 in calculations, and ISO 8601 in UTC in results.
import { firstIndexWhere } from '@trimodal/processing/time';

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;

// A card holds thousands of times, and `toISOString` for each would take most of its decoding.
const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
const CLOCKS = Array.from({ length: DAY / MINUTE }, (_, i) => `T${twoDigits(i / 60)}:${twoDigits(i % 60)}`);
const SECONDS = Array.from({ length: MINUTE }, (_, second) => `:${twoDigits(second)}Z`);
/** By day since 1970. Times of four bytes have fewer than 50,000 of them. */
const DATES = new Map<number, string>();

export function isoDate(seconds: number): string {
  const day = Math.floor(seconds / DAY);
  let date = DATES.get(day);
  if (date === undefined) DATES.set(day, (date = new Date(seconds * 1000).toISOString().slice(0, 10)));
  return date;
}

/** `2026-05-04T06:00:00Z` */
export function isoTime(seconds: number): string {
  return isoDate(seconds) + CLOCKS[Math.floor((seconds % DAY) / MINUTE)] + SECONDS[seconds % MINUTE];
}

/** The time of an ISO time, or the midnight that begins an ISO date. */
export function secondsOf(iso: string): number {
  return Math.floor(Date.parse(iso) / 1000);
}

export function floorTo(seconds: number, unit: number): number {
  return Math.floor(seconds / unit) * unit;
}

/** The latest of those ISO times that are set. */
export function latest(times: (string | null | undefined)[]): string | null {
  return times.reduce<string | null>((last, time) => (time && (!last || time > last) ? time : last), null);
}

/** The index of the first item that lies after `seconds`, in a list that is in time order. */
export function firstAfter<T>(items: readonly T[], seconds: number, timeOf: (item: T) => number): number {
  return firstIndexWhere(items, (item) => timeOf(item) > seconds);
}
