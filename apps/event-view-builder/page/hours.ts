import { HOUR_MS } from '@trimodal/processing/time';
import { fetchJson } from '@trimodal/ui/page';
import type { HourList, HourSummary } from '../src/views/view-reader';

export interface Hour extends HourSummary {
  dropped: number;
}

export interface Period {
  /** Every hour, also the empty ones, oldest first. */
  hours: Hour[];
  /** The newest hour before the period that holds anything. */
  earlier?: string;
}

/** The hour that lies `count` hours after another, or after the present one. */
function addHours(hour: string | undefined, count: number): string {
  return new Date((hour ? startOf(hour) : Date.now()) + count * HOUR_MS).toISOString().slice(0, 13);
}

export function startOf(hour: string): number {
  return Date.parse(`${hour}:00Z`);
}

/** The `length` hours up to `until`. Without that they end now, or with events that are dated a little ahead. */
export async function loadPeriod(
  topic: string,
  { length, until }: { length: number; until?: string },
  signal: AbortSignal,
): Promise<Period> {
  const list = async (dropped: boolean): Promise<Map<string, HourSummary>> => {
    const query = new URLSearchParams({
      dropped: String(dropped),
      limit: String(length + 1),
      ...(until && { before: addHours(until, 1) }),
    });
    const { hours } = await fetchJson<HourList>(`/api/views/${topic}?${query}`, { signal });
    return new Map(hours.map((summary) => [summary.hour, summary]));
  };
  const [kept, dropped] = await Promise.all([list(false), list(true)]);
  const filled = [...kept.keys(), ...dropped.keys()].sort();
  const last = until ?? [...filled, addHours(undefined, 0)].sort().at(-1);
  const hours = Array.from({ length }, (_, index): Hour => {
    const hour = addHours(last, index + 1 - length);
    return { hour, events: 0, bytes: 0, ...kept.get(hour), dropped: dropped.get(hour)?.events ?? 0 };
  });
  return { hours, earlier: filled.findLast((hour) => hour < hours[0].hour) };
}

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });

export function formatDay(hour: string): string {
  return DAY.format(startOf(hour));
}

export function formatClock(hour: string): string {
  return `${hour.slice(-2)}:00`;
}

export function formatHour(hour: string): string {
  return `${formatDay(hour)} ${hour.slice(0, 4)}, ${formatClock(hour)}`;
}
