const EARLIEST_MS = Date.UTC(1990, 0);
const LATEST_MS = Date.UTC(2200, 0);

/** Seconds, milliseconds, microseconds or nanoseconds, told apart by the count of digits. */
const EPOCH = /(?<![\w.])(\d{10})(?:\.(\d{1,9})|(\d{3})(?:\d{3}){0,2}(?:\.\d+)?)?(?!\w)/;

const DATE = /(?<year>\d{4})[-/.]?(?<month>\d\d)[-/.]?(?<day>\d\d)/;
/** Only with points is the day known to come first. */
const DOTTED_DATE = /(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/;
const TIME = /(?<hour>\d\d?):?(?<minute>\d\d):?(?<second>\d\d)(?:[.,](?<fraction>\d+))?/;
const HALF_DAY = /(?: ?(?<halfDay>[AP]M)\b)?/;
const ZONE = /(?: ?(?:Z|UTC|GMT|(?<localZone>[A-Z]{2,3}T))\b)?/;
const OFFSET = /(?: ?(?<sign>[+-])(?<zoneHours>[01]\d)(?::?(?<zoneMinutes>[0-5]\d))?)?/;
const TIME_OF_DAY = TIME.source + HALF_DAY.source + ZONE.source + OFFSET.source;
const CALENDAR_FORMS = [DATE, DOTTED_DATE].map(
  (date) => new RegExp(`(?<!\\d)${date.source}[T _,;\\t-]{0,2}${TIME_OF_DAY}(?!\\d)`),
);

/** A time that a logger wrote, in milliseconds, with the text around it. */
export interface FoundTime {
  ms: number;
  rest: string;
}

/** Finds an epoch number, or a date with a time of day, which is UTC unless it names an offset. */
export function findTime(text: string): FoundTime | undefined {
  const epoch = EPOCH.exec(text);
  if (epoch) return found(text, epoch, Number(epoch[1]) * 1000 + milliseconds(epoch[2] ?? epoch[3]));
  for (const pattern of CALENDAR_FORMS) {
    const match = pattern.exec(text);
    if (match) return found(text, match, calendarMs(match.groups!));
  }
  return undefined;
}

function found(text: string, match: RegExpExecArray, ms: number | undefined): FoundTime | undefined {
  if (ms === undefined || !isPlausible(ms)) return undefined;
  return { ms, rest: text.slice(0, match.index) + text.slice(match.index + match[0].length) };
}

function milliseconds(fraction = ''): number {
  return fraction === '' ? 0 : Number(fraction.slice(0, 3).padEnd(3, '0'));
}

function calendarMs(parts: Record<string, string | undefined>): number | undefined {
  const { year, month, day, minute, second, fraction, halfDay, sign, zoneHours = 0, zoneMinutes = 0 } = parts;
  // An abbreviation such as CST or IST names several zones.
  if (parts.localZone && !sign) return undefined;
  const hour = halfDay ? (Number(parts.hour) % 12) + (halfDay === 'PM' ? 12 : 0) : parts.hour;
  const local = utcMs([year, month, day, hour, minute, second, milliseconds(fraction)].map(Number));
  const offsetMs = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === '-' ? -60_000 : 60_000);
  return local === undefined ? undefined : local - offsetMs;
}

/** The instant of a year, month, day, hour, minute, second and millisecond, if there is one. */
export function utcMs([year, month, day, hour, minute, second, ms]: readonly number[]): number | undefined {
  const midnight = Date.UTC(year, month - 1, day);
  const isDate = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || midnight < Date.UTC(year, month));
  const isTime =
    Math.min(hour, minute, second, ms) >= 0 && hour < 24 && minute < 60 && second <= 60 && ms < 1000;
  if (!isDate || !isTime || !isPlausible(midnight)) return undefined;
  return midnight + ((hour * 60 + minute) * 60 + second) * 1000 + ms;
}

/** A receiver without a clock starts in 1970 or 1980, which is no time of reception. */
function isPlausible(ms: number): boolean {
  return ms >= EARLIEST_MS && ms < LATEST_MS;
}
