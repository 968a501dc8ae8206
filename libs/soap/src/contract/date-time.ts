import { Temporal } from 'temporal-polyfill';

const DATE_TIME = /^(\d{4})-(\d\d)-(\d\d)T\d\d:\d\d:\d\d(?:\.\d+)?(Z|[+-]\d\d:\d\d)?$/;

export type ResolvedTime =
  | { kind: 'instant'; atMs: number }
  | { kind: 'impossible' }
  | { kind: 'no-zone' }
  /** The zone's clocks show this time twice, or never. */
  | { kind: 'repeated' | 'skipped' };

/** The instant of an `xs:dateTime`, to the millisecond. One that has no zone is read in `defaultTimeZone`. */
export function resolveDateTime(text: string, defaultTimeZone?: string): ResolvedTime {
  const [, year, month, day, zone] = DATE_TIME.exec(text) ?? [];
  const atMs = Date.parse(zone ? text : `${text}Z`);
  // `Date` rolls 30 February over into March.
  const rollsOver = Date.UTC(+year, +month - 1, +day) >= Date.UTC(+year, +month, 1);
  if (!year || Number.isNaN(atMs) || rollsOver) return { kind: 'impossible' };
  if (zone) return { kind: 'instant', atMs };
  if (!defaultTimeZone) return { kind: 'no-zone' };

  const onTheClock = Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO('UTC').toPlainDateTime();
  const earlier = onTheClock.toZonedDateTime(defaultTimeZone, { disambiguation: 'earlier' });
  const later = onTheClock.toZonedDateTime(defaultTimeZone, { disambiguation: 'later' });
  if (earlier.equals(later)) return { kind: 'instant', atMs: earlier.epochMilliseconds };
  return { kind: earlier.toPlainDateTime().equals(onTheClock) ? 'repeated' : 'skipped' };
}
