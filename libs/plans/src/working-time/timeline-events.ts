import type { ActivityType } from '@trimodal/events';
import { firstIndexWhere, lengthMs, SECOND_MS, type Span } from '@trimodal/processing';
import type { Activity, ActivityInterval } from '../timeline/timeline';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';

/** An activity as EPL reads it: a `DriverWorkingTimeTimelineInputEvent`. */
export interface TimelineEvent extends Span {
  subjectKey: string;
  activityType: ActivityType;
  durationSeconds: number;
  startVehicleKey: string | undefined;
  endVehicleKey: string | undefined;
  significantDriving: boolean;
}

export function timelineEventsOf(
  subjectKey: string,
  activities: readonly Activity[],
  usages: readonly VehicleUsage[],
  significantDrivingMs: number,
): TimelineEvent[] {
  return activities.map((activity) => ({
    subjectKey,
    activityType: activity.activityType,
    startMs: activity.startMs,
    endMs: activity.endMs,
    durationSeconds: lengthMs(activity) / SECOND_MS,
    startVehicleKey: vehicleOf(activity.pieces[0], usages),
    endVehicleKey: vehicleOf(activity.pieces[activity.pieces.length - 1], usages),
    significantDriving: activity.activityType === 'DRIVE' && lengthMs(activity) > significantDrivingMs,
  }));
}

/** The middle decides, because activities are recorded to the minute and vehicle uses to the second. */
function vehicleOf(piece: ActivityInterval, usages: readonly VehicleUsage[]): string | undefined {
  if (piece.vehicleKey !== null) return piece.vehicleKey;
  const middleMs = (piece.startMs + piece.endMs) / 2;
  const started = firstIndexWhere(usages, (usage) => usage.startMs > middleMs);
  return started > 0 && usages[started - 1].endMs >= middleMs ? usages[started - 1].vehicleKey : undefined;
}
