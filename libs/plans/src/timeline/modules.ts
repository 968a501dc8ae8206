import {
  clip,
  formatInstant,
  groupBy,
  lengthMs,
  type Module,
  type ModuleContext,
  numberParameter,
  overlapping,
  overlaps,
  SECOND_MS,
} from '@trimodal/processing';
import { ESPER_FILES } from '../esper-files';
import { pairingModule } from '../pairing/pairing-module';
import { vehicleUsageIntervals } from '../vehicle-usage/modules';
import { applyPrecedence, suppressionReason } from './precedence';
import { runsOf } from './runs';
import type { Activity, ActivityInterval, Suppressed, TimelineOutput } from './timeline';

export const MERGE_GAP_SECONDS = numberParameter(
  {
    name: 'mergeGapSeconds',
    default: 60,
    description: 'Consecutive identical activities merge when the gap between them is at most this.',
  },
  { min: 0, max: 24 * 3600 },
);

export const activityIntervals = pairingModule<ActivityInterval>({
  key: 'event-to-activity-intervals',
  description: 'Pairs the START and END of each activity.',
  domains: ['DRIVER_ACTIVITY'],
  file: ESPER_FILES.activities,
  statement: 'driverActivityIntervals',
});

export const activityTimeline: Module<TimelineOutput> = {
  key: 'activity-timeline',
  engine: 'TYPESCRIPT',
  description: 'Applies source precedence, and merges the activity intervals into one timeline.',
  parameters: [MERGE_GAP_SECONDS],
  needs: [activityIntervals, vehicleUsageIntervals],
  run(context) {
    const maxGapMs = context.parameter(MERGE_GAP_SECONDS) * SECOND_MS;
    const resolved = [...intervalsByTimeline(context)].map(([driverKey, intervals]) => ({
      driverKey,
      ...applyPrecedence(intervals),
    }));
    const timelines = resolved.map(({ driverKey, pieces }) => ({
      driverKey,
      activities: merge(pieces, maxGapMs),
    }));
    const suppressed = resolved.flatMap((timeline) => timeline.suppressed);

    for (const loss of suppressed) {
      if (overlaps(loss, context.period) && isContradiction(loss)) context.warn(describeContradiction(loss));
    }
    for (const { activities } of timelines) context.count('activities', activities.length);
    context.count('suppressedIntervals', suppressed.length);
    return { timelines, suppressed };
  },
};

/** What a plan lists to have `activityTimeline`. */
export const TIMELINE_MODULES: readonly Module[] = [
  activityIntervals,
  vehicleUsageIntervals,
  activityTimeline,
];

/** By driver, or under `undefined` where the one timeline is no driver's. */
function intervalsByTimeline(context: ModuleContext): Map<string | undefined, ActivityInterval[]> {
  const intervals = context.outputOf(activityIntervals);
  const { strategy } = context.partitioning;
  if (strategy === 'VEHICLE') return new Map([[undefined, inDriverSeat(context)]]);

  const ofDrivers = intervals.filter((interval) => interval.driverKey !== null);
  context.count('intervalsWithoutDriver', intervals.length - ofDrivers.length);
  if (strategy === 'DRIVER') return new Map([[context.partitionKey, ofDrivers]]);
  if (ofDrivers.length === 0) return new Map([[undefined, []]]);
  return groupBy(ofDrivers, (interval) => interval.driverKey ?? undefined);
}

/** An activity that names no vehicle belongs to one for as long as its driver's card was in it. */
export function inDriverSeat(context: ModuleContext): ActivityInterval[] {
  const usagesByDriver = groupBy(context.outputOf(vehicleUsageIntervals), (usage) => usage.driverKey);
  const cardTimes = new Map(
    [...usagesByDriver].map(([driverKey, usages]) => [driverKey, applyPrecedence(usages).pieces]),
  );
  return context
    .outputOf(activityIntervals)
    .filter((interval) => interval.cardSlot === 'DRIVER')
    .flatMap((interval) =>
      interval.vehicleKey === null
        ? overlapping(cardTimes.get(interval.driverKey) ?? [], interval).map((usage) => ({
            ...clip(interval, usage),
            vehicleKey: usage.vehicleKey,
          }))
        : interval,
    );
}

function merge(pieces: readonly ActivityInterval[], maxGapMs: number): Activity[] {
  return runsOf(pieces, maxGapMs, (a, b) => a.activityType === b.activityType).map((run) => ({
    activityType: run[0].activityType,
    startMs: run[0].startMs,
    endMs: run[run.length - 1].endMs,
    pieces: run,
  }));
}

/** Precedence settles a disagreement between unequal sources. Between equals, the choice is arbitrary. */
function isContradiction(loss: Suppressed<ActivityInterval>): boolean {
  return loss.loser.activityType !== loss.winner.activityType && suppressionReason(loss) === 'SAME_RANK';
}

function describeContradiction(loss: Suppressed<ActivityInterval>): string {
  const { loser, winner } = loss;
  return (
    `${loser.activityType} (${loser.sourceKind} row ${loser.sourceRowId}) overlaps ` +
    `${winner.activityType} (row ${winner.sourceRowId}) for ${lengthMs(loss) / SECOND_MS} s ` +
    `from ${formatInstant(loss.startMs)}; that time counts as ${winner.activityType}`
  );
}
