import { MINUTE_MS, type Span } from '@trimodal/processing/time';
import { clockIn } from './clock';

/** Whole weeks by their first and last day: `Mon 4 Aug to Sun 10 Aug`. */
export function days({ startMs, endMs }: Span): string {
  const clock = clockIn('UTC');
  return `${clock.day(startMs)} to ${clock.day(endMs - 1)}`;
}

/** `45 min`, `9 h`, `4 h 30 min` */
export function duration(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS);
  if (minutes < 60) return `${minutes} min`;
  return minutes % 60 === 0 ? `${minutes / 60} h` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
