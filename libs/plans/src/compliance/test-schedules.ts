import type { ActivityType, RuntimeEvent } from '@trimodal/events';
import { MINUTE_MS, runPlan, type Span } from '@trimodal/processing';
import { interval } from '../test-events';
import { driverCompliancePlan } from './plan';
import type { DriverComplianceResult } from './result';

/** An activity and its minutes. */
export type Step = [
  activity: ActivityType | 'UNKNOWN',
  minutes: number,
  flag?: 'ferry' | 'out-of-scope' | 'crew',
];

export const MONDAY_MS = Date.parse('2024-01-01T00:00:00Z');
const CONDITIONS = { ferry: 'FERRY_TRAIN', 'out-of-scope': 'OUT_OF_SCOPE' };

/** A card's events for steps that follow each other. */
export function eventsOf(steps: readonly Step[], startMs = MONDAY_MS, allCrew = false): RuntimeEvent[] {
  let atMs = startMs;
  return steps.flatMap(([activity, minutes, flag]) => {
    const span = { startMs: atMs, endMs: (atMs += minutes * MINUTE_MS) };
    if (activity === 'UNKNOWN' || minutes === 0) return [];
    const attributes = { crew: allCrew || flag === 'crew' };
    return [
      ...interval(activity, span, { attributes }),
      ...(flag && flag !== 'crew'
        ? interval(CONDITIONS[flag], span, { eventDomain: 'SPECIFIC_CONDITION' })
        : []),
    ];
  });
}

/** The plan's result for one driver, by default over all of the events. */
export function judge(
  events: readonly RuntimeEvent[],
  parameters: Record<string, unknown> = {},
  period: Span = { startMs: 0, endMs: Date.UTC(2100, 0) },
): DriverComplianceResult {
  const partitioning = { includeAllPartitions: true };
  const { partitionResults } = runPlan(driverCompliancePlan, events, { period, parameters, partitioning });
  return Object.values(partitionResults)[0].result;
}
