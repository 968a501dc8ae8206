import { byStart, clip, overlapping, type Span } from '@trimodal/processing';
import type { ConditionInterval } from '../pairing/condition-intervals';
import type { ActivityInterval } from '../timeline/timeline';
import { joined } from '../timeline/spans';

/**
 * When the driver was under a condition, in time order and without overlaps.
 * One that a vehicle recorded holds only while the driver was in that vehicle.
 */
export function timesUnder(
  eventType: 'FERRY_TRAIN' | 'OUT_OF_SCOPE',
  conditions: readonly ConditionInterval[],
  activities: readonly ActivityInterval[],
): Span[] {
  const spans = conditions
    .filter((condition) => condition.eventType === eventType)
    .flatMap((condition) =>
      condition.driverKey !== null
        ? [condition]
        : overlapping(activities, condition)
            .filter((activity) => activity.vehicleKey === condition.vehicleKey)
            .map((activity) => clip(condition, activity)),
    );
  return joined(spans.sort(byStart));
}
