import { lengthMs, overlapMs, overlapping, SECOND_MS, type Span } from '@trimodal/processing';
import type { Activity } from './timeline';

/** The first five add up to the length of the time that they describe. */
export interface Totals {
  driveSeconds: number;
  workSeconds: number;
  availabilitySeconds: number;
  breakRestSeconds: number;
  /** Time with no activity. */
  unknownSeconds: number;
  /** DRIVE + WORK. */
  workingSeconds: number;
  /** DRIVE + WORK + AVAILABILITY. */
  operationSeconds: number;
}

/** How `span` was spent, summed over the activities of one or more timelines. */
export function totalsOf(timelines: readonly (readonly Activity[])[], span: Span): Totals {
  const ms = { DRIVE: 0, WORK: 0, AVAILABILITY: 0, BREAK_REST: 0 };
  for (const activities of timelines) {
    for (const activity of overlapping(activities, span))
      ms[activity.activityType] += overlapMs(activity, span);
  }
  const operationMs = ms.DRIVE + ms.WORK + ms.AVAILABILITY;
  return {
    driveSeconds: ms.DRIVE / SECOND_MS,
    workSeconds: ms.WORK / SECOND_MS,
    availabilitySeconds: ms.AVAILABILITY / SECOND_MS,
    breakRestSeconds: ms.BREAK_REST / SECOND_MS,
    unknownSeconds: (timelines.length * lengthMs(span) - operationMs - ms.BREAK_REST) / SECOND_MS,
    workingSeconds: (ms.DRIVE + ms.WORK) / SECOND_MS,
    operationSeconds: operationMs / SECOND_MS,
  };
}
