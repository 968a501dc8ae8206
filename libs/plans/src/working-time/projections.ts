import {
  groupBy,
  HOUR_MS,
  lengthMs,
  MINUTE_MS,
  type Module,
  type PartitionContext,
  RuntimeEplModuleExecutor,
  type Span,
} from '@trimodal/processing';
import { ESPER_FILES, TIMELINE_EVENT_TYPE } from '../esper-files';
import type { SupportEvidence } from '../evidence/evidence';
import { supportEvidenceNormalization } from '../evidence/modules';
import { activityTimeline } from '../timeline/modules';
import type { Timeline } from '../timeline/timeline';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import type { VehicleUsage } from '../vehicle-usage/vehicle-usage';
import { cardAbsencesOf } from './card-absence';
import { type OperatingPeriod, operatingPeriodsOf } from './operating-periods';
import {
  MINIMUM_REST_PERIOD_MINUTES,
  OPERATING_PERIOD_SPLIT_REST_HOURS,
  SIGNIFICANT_DRIVING_MINUTES,
} from './parameters';
import { describeRest, type Interruption, readingsOf, type RestCandidate } from './rest-candidates';
import { type TimelineEvent, timelineEventsOf } from './timeline-events';

/** What follows from one timeline. Every list is in time order, and unclipped. */
export interface Projection extends Timeline {
  /** One for each of `activities`. */
  timelineEvents: TimelineEvent[];
  significantDrives: TimelineEvent[];
  interruptions: Interruption[];
  restCandidates: RestCandidate[];
  cardAbsences: Span[];
  operatingPeriods: OperatingPeriod[];
}

const interruptionFinder = new RuntimeEplModuleExecutor<Interruption>(
  [ESPER_FILES.preprocessor, ESPER_FILES.projections],
  'drivingInterruptions',
);

export const drivingDerivedProjections: Module<Projection[]> = {
  key: 'driving-derived-projections',
  engine: 'TYPESCRIPT',
  description: 'Derives significant driving, its interruptions, rest candidates and operating periods.',
  parameters: [SIGNIFICANT_DRIVING_MINUTES, MINIMUM_REST_PERIOD_MINUTES, OPERATING_PERIOD_SPLIT_REST_HOURS],
  needs: [activityTimeline, vehicleUsageMerge, supportEvidenceNormalization],
  run(context) {
    const usagesOf = byTimeline(context.outputOf(vehicleUsageMerge).usages);
    const evidenceOf = byTimeline(context.outputOf(supportEvidenceNormalization).evidence);
    return context.outputOf(activityTimeline).timelines.map((timeline) => {
      const projection = project(timeline, usagesOf(timeline), evidenceOf(timeline), context);
      context.count('drivingIntervals', projection.significantDrives.length);
      context.count('drivingInterruptions', projection.interruptions.length);
      context.count('restCandidates', projection.restCandidates.length);
      context.count('operatingTimePeriods', projection.operatingPeriods.length);
      return projection;
    });
  },
};

/** A driver's timeline gets that driver's items, and a vehicle's gets them all. */
function byTimeline<Item extends { driverKey?: string }>(items: Item[]): (timeline: Timeline) => Item[] {
  const byDriver = groupBy(items, (item) => item.driverKey);
  return ({ driverKey }) => (driverKey === undefined ? items : (byDriver.get(driverKey) ?? []));
}

function project(
  { driverKey, activities }: Timeline,
  usages: VehicleUsage[],
  evidence: SupportEvidence[],
  context: PartitionContext,
): Projection {
  // A threshold such as 0.1 minutes is no whole number of milliseconds until it is rounded.
  const significantMs = Math.round(context.parameter(SIGNIFICANT_DRIVING_MINUTES) * MINUTE_MS);
  const minimumRestMs = Math.round(context.parameter(MINIMUM_REST_PERIOD_MINUTES) * MINUTE_MS);
  const splitRestMs = Math.round(context.parameter(OPERATING_PERIOD_SPLIT_REST_HOURS) * HOUR_MS);

  const timelineEvents = timelineEventsOf(
    driverKey ?? context.partitionKey,
    activities,
    usages,
    significantMs,
  );
  const interruptions = interruptionFinder.execute(TIMELINE_EVENT_TYPE, timelineEvents);
  const cardAbsences = cardAbsencesOf(usages, activities);
  const readings = readingsOf(evidence, usages);
  return {
    driverKey,
    activities,
    timelineEvents,
    significantDrives: timelineEvents.filter((event) => event.significantDriving),
    interruptions,
    restCandidates: interruptions
      .filter((interruption) => lengthMs(interruption) >= minimumRestMs)
      .map((rest) => describeRest(rest, cardAbsences, readings)),
    cardAbsences,
    operatingPeriods: operatingPeriodsOf(activities, splitRestMs),
  };
}
