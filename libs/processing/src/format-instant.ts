import { isoTime } from './iso-time';
import { MINUTE_MS, SECOND_MS } from './time';

// Tachographs record to the minute, so all the drivers of a month name the same few thousand times. A text that is
// used again is also one that `JSON.stringify` need not join again. There is a place for each minute of 45 days.
const PLACES = 2 ** 16;
const knownTimes = new Float64Array(PLACES).fill(NaN);
const knownTexts = Array<string>(PLACES).fill('');

/** `2026-05-04T06:00:00Z`, with milliseconds only where there are some. */
export function formatInstant(atMs: number): string {
  const place = (atMs / MINUTE_MS) & (PLACES - 1);
  if (knownTimes[place] !== atMs) {
    knownTexts[place] = atMs % SECOND_MS ? isoTime(atMs) : `${isoTime(atMs).slice(0, -'.000Z'.length)}Z`;
    knownTimes[place] = atMs;
  }
  return knownTexts[place];
}
