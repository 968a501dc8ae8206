import type { ActivityChange } from '../format/activity-word';
import { firstAfter, MINUTE } from '../time';

/** In seconds. What is still going on ends at `Infinity`. */
export interface Period {
  from: number;
  to: number;
}

export interface ActivitySpan extends Period {
  change: ActivityChange;
}

/**
 * The periods of one slot's changes on one day. Where the minutes go back, what was recorded first stands:
 * nothing overlaps, and a later download never contradicts an earlier one.
 */
export function spansOf(changes: ActivityChange[], midnight: number, end: number): ActivitySpan[] {
  const spans: ActivitySpan[] = [];
  let from = midnight;
  changes.forEach((change, i) => {
    from = Math.max(from, midnight + change.minute * MINUTE);
    const to = i + 1 < changes.length ? Math.min(midnight + changes[i + 1].minute * MINUTE, end) : end;
    if (to > from) spans.push({ from, to, change });
  });
  return spans;
}

export function byStart(a: Period, b: Period): number {
  return a.from - b.from;
}

/** The period that began last by `seconds`, unless it had ended. The periods are in order of their starts. */
export function periodAt<T extends Period>(periods: readonly T[], seconds: number): T | undefined {
  const period = periods[firstAfter(periods, seconds, ({ from }) => from) - 1] as T | undefined;
  return period && seconds < period.to ? period : undefined;
}
