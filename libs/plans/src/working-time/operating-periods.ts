import { lengthMs, type Span } from '@trimodal/processing';
import type { Activity } from '../timeline/timeline';

/** From the start of the first activity after one long rest to the end of the last before the next. */
export interface OperatingPeriod extends Span {
  restBefore?: Activity;
  restAfter?: Activity;
}

export function operatingPeriodsOf(activities: readonly Activity[], splitRestMs: number): OperatingPeriod[] {
  const periods: OperatingPeriod[] = [];
  let current: OperatingPeriod | undefined;
  let lastLongRest: Activity | undefined;
  for (const activity of activities) {
    if (activity.activityType === 'BREAK_REST' && lengthMs(activity) > splitRestMs) {
      if (current) current.restAfter = activity;
      current = undefined;
      lastLongRest = activity;
    } else if (current) {
      current.endMs = activity.endMs;
    } else {
      current = { startMs: activity.startMs, endMs: activity.endMs, restBefore: lastLongRest };
      periods.push(current);
    }
  }
  return periods;
}
