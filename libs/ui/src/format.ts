import { DAY_MS, MINUTE_MS } from '@trimodal/processing/time';

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const COUNT = new Intl.NumberFormat('en-GB');

export function formatCount(count: number): string {
  return COUNT.format(count);
}

/** "1 ship", "20,000 ships". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A span in its largest whole unit: "40 s", "12 min", "3 h", "2 days". */
export function formatSpan(ms: number): string {
  const seconds = Math.round(Math.abs(ms) / 1000);
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 2 * 86_400) return `${Math.floor(seconds / 3600)} h`;
  return plural(Math.floor(seconds / 86_400), 'day');
}

/** Past a week it gives the date. The browser's clock may lag the server's, which must not read as the future. */
export function formatAgo(instant: string | number, nowMs: number): string {
  const ms = nowMs - new Date(instant).getTime();
  if (ms > 7 * DAY_MS) return DATE.format(new Date(instant));
  if (ms < -MINUTE_MS) return `in ${formatSpan(ms)}`;
  return ms < 1000 ? 'just now' : `${formatSpan(ms)} ago`;
}

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

/** To three digits: "1.25 MB". */
export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.floor((String(rounded).length - 1) / 3);
  return `${rounded / 1000 ** power}\u00a0${BYTE_UNITS[power]}`;
}
