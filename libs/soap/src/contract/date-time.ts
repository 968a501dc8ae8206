import { Temporal } from 'temporal-polyfill';

const DATE_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?$/;

export type ResolvedTime =
  | { kind: 'instant'; atMs: number }
  | { kind: 'impossible' }
  | { kind: 'no-zone' }
  /** The zone's clocks show this time twice, or never. */
  | { kind: 'repeated' | 'skipped' };

/** The instant of an `xs:dateTime`, to the millisecond. One that has no zone is read in `defaultTimeZone`. */
export function resolveDateTime(text: string, defaultTimeZone?: string): ResolvedTime {
  if (!DATE_TIME.test(text) || rollsOver(text)) return { kind: 'impossible' };
  const hasZone = text.endsWith('Z') || '+-'.includes(text[text.length - 6]);
  const atMs = Date.parse(hasZone ? text : `${text}Z`);
  if (Number.isNaN(atMs)) return { kind: 'impossible' };
  if (hasZone) return { kind: 'instant', atMs };
  if (!defaultTimeZone) return { kind: 'no-zone' };

  const onTheClock = Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO('UTC').toPlainDateTime();
  const earlier = onTheClock.toZonedDateTime(defaultTimeZone, { disambiguation: 'earlier' });
  const later = onTheClock.toZonedDateTime(defaultTimeZone, { disambiguation: 'later' });
  if (earlier.equals(later)) return { kind: 'instant', atMs: earlier.epochMilliseconds };
  return { kind: earlier.toPlainDateTime().equals(onTheClock) ? 'repeated' : 'skipped' };
}

/** `Date` takes 30 February for a day in March. */
function rollsOver(text: string): boolean {
  const day = Number(text.slice(8, 10));
  return day > 28 && new Date(text.slice(0, 10)).getUTCDate() !== day;
}
