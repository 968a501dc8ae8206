import { Temporal } from 'temporal-polyfill';
import { weekOf, weekSpan } from './weeks';

/** A time zone's distance from UTC at an instant. */
export type ZoneOffset = (ms: number) => number;

/** The offsets of one week. No zone changes its clocks twice in a week. */
interface Week {
  beforeMs: number;
  changesAtMs: number;
  afterMs: number;
}

// Time zone arithmetic is slow, and all partitions of an execution ask for the same weeks.
const zones = new Map<string, Map<number, Week>>();
const MAX_ZONES = 16;

export function zoneOffset(timeZone: string): ZoneOffset {
  if (zones.size > MAX_ZONES) zones.clear();
  const weeks = zones.get(timeZone) ?? new Map<number, Week>();
  zones.set(timeZone, weeks);
  return (ms) => {
    const number = weekOf(ms);
    let week = weeks.get(number);
    if (!week) weeks.set(number, (week = lookUp(weekSpan(number).startMs, timeZone)));
    return ms < week.changesAtMs ? week.beforeMs : week.afterMs;
  };
}

function lookUp(mondayMs: number, timeZone: string): Week {
  const at = (ms: number): Temporal.ZonedDateTime =>
    Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone);
  const [start, end] = [at(mondayMs), at(weekSpan(weekOf(mondayMs)).endMs)];
  const change = start.offset === end.offset ? null : start.getTimeZoneTransition('next');
  return {
    beforeMs: start.offsetNanoseconds / 1e6,
    changesAtMs: change?.epochMilliseconds ?? Infinity,
    afterMs: end.offsetNanoseconds / 1e6,
  };
}
