import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './time';

const TWO_DIGITS = Array.from({ length: 60 }, (_, value) => String(value).padStart(2, '0'));

// Results list their times in order, so the date of the last one is nearly always the date of the next.
let lastDay = NaN;
let lastDate = '';

// Tachographs record to the minute, so all the drivers of a month name the same few thousand times. A text that is
// used again is also one that `JSON.stringify` need not join again. There is a place for each minute of 45 days.
const PLACES = 2 ** 16;
const knownTimes = new Float64Array(PLACES).fill(NaN);
const knownTexts = Array<string>(PLACES).fill('');

/** `2026-05-04T06:00:00Z`, with milliseconds only where there are some. */
export function formatInstant(atMs: number): string {
  const place = (atMs / MINUTE_MS) & (PLACES - 1);
  if (knownTimes[place] !== atMs) {
    knownTexts[place] = spell(atMs);
    knownTimes[place] = atMs;
  }
  return knownTexts[place];
}

function spell(atMs: number): string {
  const day = Math.floor(atMs / DAY_MS);
  if (day !== lastDay) {
    lastDate = new Date(atMs).toISOString().split('T')[0];
    lastDay = day;
  }
  const ms = (atMs - day * DAY_MS) | 0;
  const hours = TWO_DIGITS[(ms / HOUR_MS) | 0];
  const minutes = TWO_DIGITS[((ms % HOUR_MS) / MINUTE_MS) | 0];
  const seconds = TWO_DIGITS[((ms % MINUTE_MS) / SECOND_MS) | 0];
  const fraction = ms % SECOND_MS === 0 ? '' : `.${String(ms % SECOND_MS).padStart(3, '0')}`;
  return `${lastDate}T${hours}:${minutes}:${seconds}${fraction}Z`;
}
