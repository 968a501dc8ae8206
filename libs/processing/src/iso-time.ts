// `Date.parse` and `toISOString` each cost about as much as all else that is done to a small message.
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './time';

const ZONED_TIME = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:[Zz]|[+-]\d\d:?\d\d)$/;
const [ZERO, HYPHEN, PLUS, COLON, POINT, T, Z] = Array.from('0-+:.TZ', (sign) => sign.charCodeAt(0));
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_BEFORE_1970 = 719_528;

/**
 * The instant of an ISO 8601 time with a zone, in whole milliseconds. Unlike `Date.parse`, it takes neither a time
 * without a zone for local, nor 30 February for a day in March.
 */
export function readIsoTime(text: string): number | undefined {
  if (!ZONED_TIME.test(text)) return undefined;
  const year = 100 * pair(text, 0) + pair(text, 2);
  const month = pair(text, 5);
  const day = firstDayOf(year, month) + pair(text, 8) - 1;
  if (!(day >= firstDayOf(year, month) && day < firstDayOf(year, month + 1))) return undefined;

  let [at, second, ms] = [16, 0, 0];
  if (text.charCodeAt(at) === COLON) [at, second] = [19, pair(text, 17)];
  if (text.charCodeAt(at) === POINT)
    for (let weight = 100; isDigit(text.charCodeAt(++at)); weight = (weight / 10) | 0)
      ms += weight * (text.charCodeAt(at) - ZERO);
  const minute = pair(text, 14);
  const timeMs = pair(text, 11) * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS + ms;
  // A day ends at 24:00.
  if (minute > 59 || second > 59 || timeMs > DAY_MS) return undefined;
  if (at === text.length - 1) return day * DAY_MS + timeMs;

  const [zoneHours, zoneMinutes] = [pair(text, at + 1), pair(text, text.length - 2)];
  if (zoneHours > 23 || zoneMinutes > 59) return undefined;
  const aheadMs = zoneHours * HOUR_MS + zoneMinutes * MINUTE_MS;
  return day * DAY_MS + timeMs - (text.charCodeAt(at) === PLUS ? aheadMs : -aheadMs);
}

/** As `toISOString` gives it: `2026-05-04T06:00:00.000Z`. */
export function isoTime(atMs: number): string {
  const day = Math.floor(atMs / DAY_MS);
  let year = Math.floor((day + DAYS_BEFORE_1970) / 365.2425) + 1;
  // Other years have a sign and six digits.
  if (!(year > 1 && year < 9999)) return new Date(atMs).toISOString();
  while (firstDayOf(year, 1) > day) year--;
  let month = 1 + (((day - firstDayOf(year, 1)) / 31) | 0);
  if (firstDayOf(year, month + 1) <= day) month++;
  const date = 1 + day - firstDayOf(year, month);
  const ms = (atMs - day * DAY_MS) | 0;
  const minute = (ms % HOUR_MS) / MINUTE_MS;
  const second = (ms % MINUTE_MS) / SECOND_MS;
  // prettier-ignore
  return String.fromCharCode(
    digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), HYPHEN,
    digit(month / 10), digit(month), HYPHEN, digit(date / 10), digit(date), T,
    digit(ms / HOUR_MS / 10), digit(ms / HOUR_MS), COLON, digit(minute / 10), digit(minute), COLON,
    digit(second / 10), digit(second), POINT, digit(ms / 100), digit(ms / 10), digit(ms), Z,
  );
}

/** Counted from 1970. Month 13 begins the next year, and any other that does not exist gives NaN. */
function firstDayOf(year: number, month: number): number {
  const years = month > 2 ? year + 1 : year;
  const leapDays = ((years + 3) >> 2) - (((years + 99) / 100) | 0) + (((years + 399) / 400) | 0);
  return 365 * year + leapDays + DAYS_BEFORE_MONTH[month - 1] - DAYS_BEFORE_1970;
}

function pair(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

/** The last digit before the point. */
function digit(value: number): number {
  return ZERO + ((value | 0) % 10);
}
