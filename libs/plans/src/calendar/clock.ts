import type { Span } from '@trimodal/processing/time';
import { zoneOffset } from './zone-offset';

/** Milliseconds since 1970, or ISO 8601. */
type Instant = number | string;

/** Writes times as they are read in one time zone. */
export interface Clock {
  /** `03:59` */
  time(at: Instant): string;
  /** `Tue 5 Aug` */
  day(at: Instant): string;
  /** `5 Aug 2025` */
  date(at: Instant): string;
  /** `Tue 5 Aug 03:59` */
  at(at: Instant): string;
  /** For sentences: `from Tue 5 Aug 03:59 to 13:30 UTC` */
  during(span: Span): string;
  /** `Tue 5 Aug 03:59 – 13:30` */
  times(span: Span): string;
  /** `1 – 31 Aug 2025` */
  dates(span: Span): string;
}

/** `Tue, 05 Aug 2025 03:59:00 GMT` */
const UTC_STRING = /(?<weekday>\w+), 0?(?<day>\d+) (?<month>\w+) (?<year>\S+) (?<time>\d\d:\d\d).*/;

export function clockIn(timeZone: string): Clock {
  const offsetMs = zoneOffset(timeZone);
  // Unlike `Intl`, this spells alike on every Node and browser, and is quick enough for a year of activities.
  const writer =
    (spelling: string) =>
    (instant: Instant): string => {
      const ms = new Date(instant).getTime();
      return new Date(ms + offsetMs(ms)).toUTCString().replace(UTC_STRING, spelling);
    };
  const time = writer('$<time>');
  const date = writer('$<day> $<month> $<year>');
  const at = writer('$<weekday> $<day> $<month> $<time>');
  const end = ({ startMs, endMs }: Span): string => (date(startMs) === date(endMs) ? time : at)(endMs);

  return {
    time,
    date,
    at,
    day: writer('$<weekday> $<day> $<month>'),
    during: (span) => `from ${at(span.startMs)} to ${end(span)} ${timeZone}`,
    times: (span) => `${at(span.startMs)} – ${end(span)}`,
    dates: ({ startMs, endMs }) => shortRange(date(startMs), date(endMs - 1)),
  };
}

/** The first date without the month and year that the last repeats. */
function shortRange(first: string, last: string): string {
  const [from, to] = [first.split(' '), last.split(' ')];
  const differing = from.slice(0, from.findLastIndex((part, i) => part !== to[i]) + 1);
  return differing.length === 0 ? last : `${differing.join(' ')} – ${last}`;
}
