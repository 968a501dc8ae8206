import type { Span } from '@trimodal/processing/time';

type Instant = number | string;

/** Writes instants as they are read in one time zone, spelled as in the infringements' explanations. */
export interface Clock {
  /** `03:59` */
  time(at: Instant): string;
  /** `Tue 5 Aug` */
  day(at: Instant): string;
  /** `5 Aug 2025` */
  date(at: Instant): string;
  /** `August 2025` */
  month(at: Instant): string;
  /** `Tue 5 Aug 03:59` */
  at(at: Instant): string;
  /** `Tue 5 Aug 03:59 – 13:30` */
  during(span: Span): string;
  /** `1 – 31 Aug 2025` */
  dates(span: Span): string;
}

const clocks = new Map<string, Clock>();

export function clockIn(timeZone: string): Clock {
  if (!clocks.has(timeZone)) clocks.set(timeZone, newClock(timeZone));
  return clocks.get(timeZone)!;
}

function newClock(timeZone: string): Clock {
  const writer = (options: Intl.DateTimeFormatOptions): ((at: Instant) => string) => {
    const format = new Intl.DateTimeFormat('en-GB', { timeZone, ...options });
    return (at) => format.format(new Date(at)).replace(/,|(?<=Sep)t\b/g, '');
  };
  const time = writer({ timeStyle: 'short' });
  const day = writer({ weekday: 'short', day: 'numeric', month: 'short' });
  const date = writer({ dateStyle: 'medium' });
  const at = (instant: Instant): string => `${day(instant)} ${time(instant)}`;
  return {
    time,
    day,
    date,
    at,
    month: writer({ month: 'long', year: 'numeric' }),
    during: ({ startMs, endMs }) => `${at(startMs)} – ${(date(startMs) === date(endMs) ? time : at)(endMs)}`,
    dates: ({ startMs, endMs }) => shortRange(date(startMs), date(endMs - 1)),
  };
}

/** The first date without the month and year that the last repeats. */
function shortRange(first: string, last: string): string {
  const [from, to] = [first.split(' '), last.split(' ')];
  const differing = from.slice(0, from.findLastIndex((part, i) => part !== to[i]) + 1);
  return differing.length === 0 ? last : `${differing.join(' ')} – ${last}`;
}
