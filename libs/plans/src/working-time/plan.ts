import { EVENT_DOMAINS } from '@trimodal/events';
import { DAY_MS, PARTITIONING_STRATEGIES, type Plan, SHAPING, wantsDebug } from '@trimodal/processing';
import { localDays } from '../calendar/local-days';
import { TIME_ZONE } from '../calendar/time-zone';
import { supportEvidenceNormalization, vehicleEvidenceAttachment } from '../evidence/modules';
import { TIMELINE_MODULES } from '../timeline/modules';
import { totalsOf } from '../timeline/totals';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import {
  presentAttachedEvents,
  presentDebug,
  presentSupportEvidence,
  presentVehicleUsages,
} from './present-evidence';
import { TimelinePresenter } from './present-timeline';
import { drivingDerivedProjections } from './projections';
import type { DriverWorkingTimeProcessingResultDto } from './result';
import { presentTachographEvents } from './tachograph-events';

/** Enough to find the drives on both sides of a weekend that an edge of the period cuts. */
const MARGIN_MS = 3 * DAY_MS;

/** The plan `driver-working-time-v1`. */
export const DriverWorkingTimeProcessingCore: Plan<DriverWorkingTimeProcessingResultDto> = {
  key: 'driver-working-time-v1',
  aliases: ['tachograph-driver-esper-v1'],
  description:
    'Activities, driving, interruptions, rests, operating periods and daily totals, from all sources.',
  strategies: PARTITIONING_STRATEGIES,
  input: { domains: EVENT_DOMAINS, beforeMs: MARGIN_MS, afterMs: MARGIN_MS },
  modules: [
    ...TIMELINE_MODULES,
    vehicleUsageMerge,
    vehicleEvidenceAttachment,
    supportEvidenceNormalization,
    drivingDerivedProjections,
  ],
  parameters: [TIME_ZONE],

  result(context) {
    const projections = context.outputOf(drivingDerivedProjections);
    const timelines = projections.map((projection) => new TimelinePresenter(projection, context));
    const days = localDays(context.period, context.parameter(TIME_ZONE));
    return {
      totals: totalsOf(
        projections.map((projection) => projection.activities),
        context.period,
      ),
      days: timelines.flatMap((timeline) => timeline.days(days)),
      activityIntervals: timelines.flatMap((timeline) => timeline.activities()),
      unknownIntervals: timelines.flatMap((timeline) => timeline.unknownIntervals()),
      vehicleUsageIntervals: presentVehicleUsages(context),
      drivingIntervals: timelines.flatMap((timeline) => timeline.drives()),
      drivingInterruptions: timelines.flatMap((timeline) => timeline.interruptions()),
      restCandidates: timelines.flatMap((timeline) => timeline.restCandidates()),
      cardAbsentIntervals: timelines.flatMap((timeline) => timeline.cardAbsences()),
      operatingTimePeriods: timelines.flatMap((timeline) => timeline.operatingPeriods()),
      tachographEvents: presentTachographEvents(context),
      attachedEvents: presentAttachedEvents(context),
      supportEvidence: presentSupportEvidence(context),
      ...(context.parameter(SHAPING.supportEvidenceNormalization) && {
        supportEvidenceNormalization: context.outputOf(supportEvidenceNormalization).normalization,
      }),
      ...(wantsDebug(context) && { partitionDebug: presentDebug(context) }),
    };
  },

  table: {
    columns: [
      'date',
      'driveSeconds',
      'workSeconds',
      'availabilitySeconds',
      'breakRestSeconds',
      'unknownSeconds',
      'workingSeconds',
      'operationSeconds',
      'driverKey',
    ],
    rows: (result) => result.days,
  },
};
