// Times are whole seconds since 1970 in calculations, and ISO 8601 in UTC in results.
export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;

const TWO_DIGITS = Array.from({ length: 60 }, (_, value) => String(value).padStart(2, '0'));

/** `2026-05-04T06:00:00Z`. A card holds thousands of times, and `toISOString` is several times slower. */
export function isoTime(seconds: number): string {
  const date = new Date(seconds * 1000);
  const day = `${date.getUTCFullYear()}-${TWO_DIGITS[date.getUTCMonth() + 1]}-${TWO_DIGITS[date.getUTCDate()]}`;
  return `${day}T${TWO_DIGITS[date.getUTCHours()]}:${TWO_DIGITS[date.getUTCMinutes()]}:${TWO_DIGITS[seconds % MINUTE]}Z`;
}

export function isoDate(seconds: number): string {
  return isoTime(seconds).slice(0, 10);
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
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(items[middle]) > seconds) high = middle;
    else low = middle + 1;
  }
  return low;
}
