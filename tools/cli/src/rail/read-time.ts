import { resolveDateTime } from '@trimodal/soap';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME_OF_DAY =
  /^(?<date>.+?)(?:T|,? +)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))? ?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?$/;

export interface TimeOptions {
  /** The zone of times that name none. Without it, they are left to the gateway's default zone. */
  timeZone?: string;
  /** How to read 01/02/2024. */
  dateOrder?: 'dmy' | 'mdy';
}

/** A date and time as people and spreadsheets spell it, as an `xs:dateTime`. Throws what is wrong with it. */
export function readTime(text: string, options: TimeOptions): string {
  const parts = TIME_OF_DAY.exec(text.slice(0, 80).toUpperCase().replace(/\s/g, ' '))?.groups;
  const date = parts && readDate(parts.date.replace(/^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? /, ''), options);
  if (!parts || !date) throw new Error('is no date and time such as 2024-09-30T22:51:00+02:00');

  const hour = parts.half ? (+parts.hour % 12) + (parts.half === 'PM' ? 12 : 0) : parts.hour;
  const second = parts.second?.replace(',', '.') ?? '00';
  const dateTime = `${date}T${twoDigits(hour)}:${parts.minute}:${second}${readZone(parts.zone)}`;

  const time = resolveDateTime(dateTime, options.timeZone);
  if (time.kind === 'instant') return new Date(time.atMs).toISOString();
  if (time.kind === 'no-zone') return dateTime;
  if (time.kind === 'impossible') throw new Error('is an impossible date or time');
  throw new Error(
    `is in an hour that is ${time.kind} in ${options.timeZone}; add its offset, such as +01:00`,
  );
}

function readDate(text: string, { dateOrder }: TimeOptions): string | undefined {
  const [a, b, c, more] = text.split(/[-/., ]+/).filter(Boolean);
  if (c === undefined || more !== undefined) return undefined;
  if (/^\d{4}$/.test(a)) return isoDate(a, b, c);
  if (/^\d\d$/.test(c)) throw new Error('has a two-digit year; write the date as 2024-09-30');
  if (!/^\d{4}$/.test(c)) return undefined;

  if (monthNamed(a)) return isoDate(c, a, b);
  if (monthNamed(b) || a === b) return isoDate(c, b, a);
  // Only the day is ever written first with dots.
  const order = dateOrder ?? (text.includes('.') || +a > 12 ? 'dmy' : +b > 12 ? 'mdy' : undefined);
  if (!order) throw new Error('may have the day or the month first; say which with --date-order dmy or mdy');
  return order === 'dmy' ? isoDate(c, b, a) : isoDate(c, a, b);
}

function isoDate(year: string, month: string, day: string): string {
  return `${year}-${twoDigits(monthNamed(month) || month)}-${twoDigits(day)}`;
}

/** 1 to 12 for an English name or its beginning, else 0. */
function monthNamed(text: string): number {
  return text.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(text.toLowerCase())) + 1;
}

function readZone(zone: string | undefined): string {
  if (zone === undefined) return '';
  const [, hours, minutes = '00'] = /([+-]\d\d):?(\d\d)?/.exec(zone) ?? [];
  return hours ? `${hours}:${minutes}` : 'Z';
}

function twoDigits(value: string | number): string {
  return String(value).padStart(2, '0');
}
