import type { RuntimeEvent } from '@trimodal/events';
import { dayOf, knownTimeZone, spanOfDays } from '@trimodal/plans/calendar';
import { clip, overlaps, type Span } from '@trimodal/processing';
import { localTimeZone } from '@trimodal/ui/driver';

export interface ScopeOptions {
  from?: string;
  to?: string;
  timeZone?: string;
}

/** The days that a report may show. */
export interface Scope {
  timeZone: string;
  bounds: Span;
}

export function readScope({ from, to, timeZone: zoneName = localTimeZone() }: ScopeOptions): Scope {
  const timeZone = knownTimeZone(zoneName);
  if (!timeZone) throw new Error(`--time-zone ${zoneName} is no time zone such as Europe/Vienna`);
  const readDay = (option: string, day: string): Span => {
    try {
      return spanOfDays(day, day, timeZone);
    } catch {
      throw new Error(`${option} ${day} is no date such as 2026-05-31`);
    }
  };
  const bounds = {
    startMs: from === undefined ? -Infinity : readDay('--from', from).startMs,
    endMs: to === undefined ? Infinity : readDay('--to', to).endMs,
  };
  if (bounds.endMs <= bounds.startMs) throw new Error('--to is before --from');
  return { timeZone, bounds };
}

/** The whole days from the first activity to the last, within the scope. */
export function periodOf(events: readonly RuntimeEvent[], { timeZone, bounds }: Scope): Span | undefined {
  let [firstMs, lastMs] = [Infinity, -Infinity];
  for (const { eventDomain, lifecycle, occurredAtMs } of events) {
    if (eventDomain !== 'DRIVER_ACTIVITY') continue;
    if (lifecycle === 'START') firstMs = Math.min(firstMs, occurredAtMs);
    else lastMs = Math.max(lastMs, occurredAtMs);
  }
  if (firstMs >= lastMs) return undefined;
  const recorded = spanOfDays(dayOf(firstMs, timeZone), dayOf(lastMs - 1, timeZone), timeZone);
  return overlaps(recorded, bounds) ? clip(recorded, bounds) : undefined;
}
