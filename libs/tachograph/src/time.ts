// Times are whole seconds since 1970 in calculations, and ISO 8601 in UTC in results.
import { formatInstant } from '@trimodal/processing/format-instant';
import { firstIndexWhere } from '@trimodal/processing/time';

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;

export function isoDate(seconds: number): string {
  return isoTime(floorTo(seconds, DAY)).slice(0, 'YYYY-MM-DD'.length);
}

/** `2026-05-04T06:00:00Z` */
export function isoTime(seconds: number): string {
  return formatInstant(1000 * seconds);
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
