import { clip, DAY_MS, HOUR_MS, MINUTE_MS, overlaps, type Parameter, type Span } from '@trimodal/processing';
import { type ZoneOffset, zoneOffset } from './zone-offset';

export type NightWindow = [from: string, to: string];

/** Night time, as times since local midnight. Its end is later than its start, so it may be over 24 hours. */
export interface Night {
  fromMs: number;
  toMs: number;
  offsetMs: ZoneOffset;
}

const TIME_OF_DAY = /^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/;

export function nightWindowParameter(window: NightWindow, description: string): Parameter<NightWindow> {
  return {
    name: 'nightWindow',
    type: 'array',
    default: window,
    description,
    expected: 'two different times of day, such as ["23:00","06:00"]',
    accepts: (value) =>
      Array.isArray(value) &&
      value.length === 2 &&
      value.every((time) => typeof time === 'string' && TIME_OF_DAY.test(time)) &&
      sinceMidnightMs(value[0] as string) !== sinceMidnightMs(value[1] as string),
  };
}

function sinceMidnightMs(timeOfDay: string): number {
  const [hours, minutes] = timeOfDay.split(':').map(Number);
  return (hours % 24) * HOUR_MS + minutes * MINUTE_MS;
}

export function nightOf(window: NightWindow, timeZone: string): Night {
  const [fromMs, toMs] = window.map(sinceMidnightMs);
  return { fromMs, toMs: toMs > fromMs ? toMs : toMs + DAY_MS, offsetMs: zoneOffset(timeZone) };
}

/** The parts of a span that are night time. A night is an hour longer or shorter when the clocks change. */
export function nightsIn(span: Span, { fromMs, toMs, offsetMs }: Night): Span[] {
  const instantOf = (localMs: number): number => localMs - offsetMs(localMs - offsetMs(localMs - DAY_MS));
  const nights: Span[] = [];
  const firstDayMs = (Math.floor((span.startMs + offsetMs(span.startMs)) / DAY_MS) - 1) * DAY_MS;
  for (let dayMs = firstDayMs; instantOf(dayMs + fromMs) < span.endMs; dayMs += DAY_MS) {
    const night = { startMs: instantOf(dayMs + fromMs), endMs: instantOf(dayMs + toMs) };
    if (overlaps(night, span)) nights.push(clip(night, span));
  }
  return nights;
}
