import { contains, formatInstant, overlaps, type PartitionContext } from '@trimodal/processing';
import type { AttachmentDecision } from '../evidence/evidence';
import { supportEvidenceNormalization, vehicleEvidenceAttachment } from '../evidence/modules';
import { activityTimeline } from '../timeline/modules';
import { suppressionReason } from '../timeline/precedence';
import type { SourceInterval } from '../timeline/timeline';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import { presentInterval, sourceKindsOf } from './present-interval';
import type {
  PartitionDebugDto,
  SourceRecordDto,
  SupportEvidenceDto,
  VehicleEventDto,
  VehicleUsageIntervalDto,
} from './result';

export function presentVehicleUsages(context: PartitionContext): VehicleUsageIntervalDto[] {
  const { period, partitioning } = context;
  return context
    .outputOf(vehicleUsageMerge)
    .usages.filter((usage) => overlaps(usage, period))
    .map((usage) =>
      presentInterval(usage, period, {
        driverKey: partitioning.strategy === 'DRIVER' ? undefined : usage.driverKey,
        vehicleKey: usage.vehicleKey,
        startOdometerKm: usage.startOdometerKm,
        endOdometerKm: usage.endOdometerKm,
        sourceKinds: sourceKindsOf(usage.pieces),
      }),
    );
}

export function presentSupportEvidence(context: PartitionContext): SupportEvidenceDto[] {
  return context
    .outputOf(supportEvidenceNormalization)
    .evidence.filter(({ atMs }) => contains(context.period, atMs))
    .map(({ atMs, ...rest }) => ({ occurredAt: formatInstant(atMs), ...rest }));
}

export function presentAttachedEvents(context: PartitionContext): VehicleEventDto[] {
  return decisionsInPeriod(context)
    .filter((decision) => decision.usage)
    .map(presentVehicleEvent);
}

export function presentDebug(context: PartitionContext): PartitionDebugDto {
  const { period } = context;
  const losses = [
    ...context.outputOf(activityTimeline).suppressed,
    ...context.outputOf(vehicleUsageMerge).suppressed,
  ];
  return {
    suppressedDuplicateEvents: context.duplicateEventCount,
    suppressedIntervals: losses
      .filter((loss) => overlaps(loss, period))
      .map((loss) =>
        presentInterval(loss, period, {
          driverKey: loss.loser.driverKey ?? undefined,
          suppressed: presentRecord(loss.loser),
          kept: presentRecord(loss.winner),
          reason: suppressionReason(loss),
        }),
      ),
    vehicleEvidenceDecisions: decisionsInPeriod(context).map((decision) => ({
      ...presentVehicleEvent(decision),
      attached: decision.usage !== undefined,
      reason: decision.reason,
    })),
  };
}

function decisionsInPeriod(context: PartitionContext): AttachmentDecision[] {
  const { decisions } = context.outputOf(vehicleEvidenceAttachment);
  return decisions.filter(({ event }) => contains(context.period, event.occurredAtMs));
}

function presentVehicleEvent({ event, usage }: AttachmentDecision): VehicleEventDto {
  return {
    occurredAt: formatInstant(event.occurredAtMs),
    eventDomain: event.eventDomain,
    eventType: event.eventType,
    lifecycle: event.lifecycle,
    sourceFamily: event.sourceFamily,
    sourceRowId: event.sourceRowId,
    vehicleKey: event.vehicleKey,
    driverKey: usage?.driverKey,
  };
}

function presentRecord(interval: SourceInterval & { activityType?: string }): SourceRecordDto {
  const { activityType, sourceFamily, sourceKind, sourceRowId } = interval;
  return { eventType: activityType ?? 'CARD_IN_VEHICLE', sourceFamily, sourceKind, sourceRowId };
}
