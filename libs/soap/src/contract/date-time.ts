import { readIsoTime } from '@trimodal/processing/iso-time';
import { contains, DAY_MS, type Span } from '@trimodal/processing/time';
import { Temporal } from 'temporal-polyfill';

export type ResolvedTime =
  | { kind: 'instant'; atMs: number }
  | { kind: 'impossible' }
  | { kind: 'no-zone' }
  /** The zone's clocks show this time twice, or never. */
  | { kind: 'repeated' | 'skipped' };

/** Times on a zone's clocks that share one offset. A look-up in the zone costs more than the rest of a request. */
let steady: (Span & { timeZone: string; offsetMs: number }) | undefined;

/** The instant of an `xs:dateTime`, to the millisecond. One that has no zone is read in `defaultTimeZone`. */
export function resolveDateTime(text: string, defaultTimeZone?: string): ResolvedTime {
  const atMs = readIsoTime(text);
  if (atMs !== undefined) return { kind: 'instant', atMs };
  const clockMs = readIsoTime(`${text}Z`);
  if (clockMs === undefined) return { kind: 'impossible' };
  if (!defaultTimeZone) return { kind: 'no-zone' };
  if (steady?.timeZone === defaultTimeZone && contains(steady, clockMs))
    return { kind: 'instant', atMs: clockMs - steady.offsetMs };
  return lookUp(clockMs, defaultTimeZone);
}

function lookUp(clockMs: number, timeZone: string): ResolvedTime {
  const onTheClock = Temporal.Instant.fromEpochMilliseconds(clockMs)
    .toZonedDateTimeISO('UTC')
    .toPlainDateTime();
  const earlier = onTheClock.toZonedDateTime(timeZone, { disambiguation: 'earlier' });
  const later = onTheClock.toZonedDateTime(timeZone, { disambiguation: 'later' });
  if (!earlier.equals(later))
    return { kind: earlier.toPlainDateTime().equals(onTheClock) ? 'repeated' : 'skipped' };

  // No zone has changed its offset and changed it back within these days.
  const [before, after] = [-3, 3].map((days) => earlier.add({ hours: 24 * days }).offsetNanoseconds);
  const offsetMs = clockMs - earlier.epochMilliseconds;
  if (before === earlier.offsetNanoseconds && after === before)
    steady = { timeZone, offsetMs, startMs: clockMs - 2 * DAY_MS, endMs: clockMs + 2 * DAY_MS };
  return { kind: 'instant', atMs: earlier.epochMilliseconds };
}
