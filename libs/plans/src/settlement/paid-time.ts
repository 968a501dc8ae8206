import { HOUR_MS, lengthMs, MINUTE_MS, type PartitionContext, type Span } from '@trimodal/processing';
import { type LocalDay, weekdayOf } from '../calendar/local-days';
import { joined, totalMs, within } from '../timeline/spans';
import type { Activity } from '../timeline/timeline';
import { DAILY_OVERTIME, PAID_ACTIVITIES, PAID_BREAK_MINUTES, WEEKLY_OVERTIME } from './parameters';

export function paidTimeOf(
  activities: readonly Activity[],
  shifts: readonly Span[],
  context: PartitionContext,
): Span[] {
  const types = context.parameter(PAID_ACTIVITIES);
  const breakMs = context.parameter(PAID_BREAK_MINUTES) * MINUTE_MS;
  const isPaid = (it: Activity): boolean =>
    types.includes(it.activityType) || (it.activityType === 'BREAK_REST' && lengthMs(it) < breakMs);
  return within(joined(activities.filter(isPaid)), shifts);
}

/**
 * The last hours of a day, once the day or the week is full. They are found as spans, so that a period
 * that begins or ends in mid-day gets its share.
 *
 * @param days from a Monday on
 */
export function overtimeOf(
  paid: readonly Span[],
  days: readonly LocalDay[],
  context: PartitionContext,
): Span[] {
  const [dailyMs, weeklyMs] = [DAILY_OVERTIME, WEEKLY_OVERTIME].map((it) => context.parameter(it) * HOUR_MS);
  let weekLeftMs = weeklyMs;
  return days.flatMap((day) => {
    if (weekdayOf(day) === 1) weekLeftMs = weeklyMs;
    const spans = within<Span>([{ startMs: day.startMs, endMs: day.endMs }], paid);
    let ordinaryMs = Math.min(dailyMs, weekLeftMs, totalMs(spans));
    weekLeftMs -= ordinaryMs;
    return spans.flatMap((span) => {
      const startMs = span.startMs + Math.min(ordinaryMs, lengthMs(span));
      ordinaryMs -= startMs - span.startMs;
      return startMs < span.endMs ? { startMs, endMs: span.endMs } : [];
    });
  });
}
