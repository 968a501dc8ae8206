// What `driver-working-time-v1` answers. The JSON Schemas are generated from these types.
import type {
  ActivityType,
  CardSlot,
  EventDomain,
  Lifecycle,
  SourceFamily,
  SourceKind,
} from '@trimodal/events';
import type { AttachmentReason, SupportEvidence, SupportEvidenceNormalization } from '../evidence/evidence';
import type { SuppressionReason } from '../timeline/precedence';
import type { Totals } from '../timeline/totals';
import type { Overnight, Whereabouts } from './rest-candidates';

export interface IntervalDto {
  /** @format date-time */
  startedAt: string;
  /** @format date-time */
  endedAt: string;
  durationSeconds: number;
  /** Only where an edge of the period cut the interval: its whole length, by which it was judged. */
  fullDurationSeconds?: number;
  /** Whose it is, in a partition that is not one driver's. */
  driverKey?: string;
}

export interface ActivityIntervalDto extends IntervalDto {
  activityType: ActivityType;
  /** Where the whole activity was in one vehicle. */
  vehicleKey?: string;
  /** Where the whole activity was in one slot. */
  cardSlot?: CardSlot;
  sourceKinds: SourceKind[];
}

export interface VehicleUsageIntervalDto extends IntervalDto {
  vehicleKey?: string;
  /** At the insertion of the card, even where that was before the period. */
  startOdometerKm?: number;
  /** At its withdrawal, even where that was after the period. */
  endOdometerKm?: number;
  sourceKinds: SourceKind[];
}

export interface DrivingIntervalDto extends IntervalDto {
  /** The vehicle in which the drive began. */
  vehicleKey?: string;
}

export interface DrivingInterruptionDto extends IntervalDto {
  vehicleKeyBefore?: string;
  vehicleKeyAfter?: string;
}

/** A long interruption of driving. What is said about it holds for its whole length. */
export interface RestCandidateDto extends DrivingInterruptionDto {
  vehicleChanged: boolean;
  /** The share of its time with the card out, from 0 to 1. */
  cardOutShare: number;
  atStart: Whereabouts;
  atEnd: Whereabouts;
  likelySpentAt: Overnight;
}

export interface DrivingTimeInterruptionEvaluation {
  /**
   * The start of the first significant DRIVE.
   * @format date-time
   */
  departureAt: string | null;
  /**
   * The end of the last.
   * @format date-time
   */
  arrivalAt: string | null;
  /** The gaps between them. */
  interruptions: DrivingInterruptionDto[];
}

export interface OperatingTimePeriodDto extends IntervalDto {
  /** From 1, for each driver. */
  sequenceNumber: number;
  activities: ActivityIntervalDto[];
  workingOperationTimes: Totals;
  drivingTimeInterruptionEvaluation: DrivingTimeInterruptionEvaluation;
  /** The long rest before it, at its full length. */
  restBefore?: ActivityIntervalDto;
  /** The long rest after it, at its full length. */
  restAfter?: ActivityIntervalDto;
}

/** The part of a day that lies in the period. */
export interface DayDto extends Totals {
  /** @format date */
  date: string;
  /** Whose it is, in a partition of several drivers. */
  driverKey?: string;
}

export interface SupportEvidenceDto extends Omit<SupportEvidence, 'atMs'> {
  /** @format date-time */
  occurredAt: string;
}

/** An event that named only a vehicle. */
export interface VehicleEventDto {
  /** @format date-time */
  occurredAt: string;
  eventDomain: EventDomain;
  eventType: string;
  lifecycle: Lifecycle;
  sourceFamily: SourceFamily;
  sourceRowId: string;
  vehicleKey?: string;
  /** The driver whom it was attached to. */
  driverKey?: string;
}

/** An event or a fault that a tachograph recorded. */
export interface TachographEventDto extends IntervalDto {
  /** Such as `OVERSPEED`, `DRIVING_WITHOUT_CARD` or `POWER_CUT`. */
  eventType: string;
  vehicleKey?: string;
  /** Of an overspeed. */
  maxSpeedKmh?: number;
  /** No end is recorded, so it is shown as taking no time. */
  open?: boolean;
}

export interface AttachmentDecisionDto extends VehicleEventDto {
  attached: boolean;
  reason: AttachmentReason;
}

export interface SourceRecordDto {
  /** An activity, or `CARD_IN_VEHICLE`. */
  eventType: string;
  sourceFamily: SourceFamily;
  sourceKind: SourceKind;
  sourceRowId: string;
}

/** Time that two records claimed. */
export interface SuppressedIntervalDto extends IntervalDto {
  suppressed: SourceRecordDto;
  kept: SourceRecordDto;
  reason: SuppressionReason;
}

export interface PartitionDebugDto {
  /** Events that were there twice, as from overlapping downloads of one card, and were read once. */
  suppressedDuplicateEvents: number;
  suppressedIntervals: SuppressedIntervalDto[];
  vehicleEvidenceDecisions: AttachmentDecisionDto[];
}

/** Every list is clipped to the period. In a partition of several drivers, it holds one driver after the other. */
export interface DriverWorkingTimeProcessingResultDto {
  /** In a partition of several drivers, the sum of theirs. */
  totals: Totals;
  days: DayDto[];
  activityIntervals: ActivityIntervalDto[];
  /** The time with no activity. */
  unknownIntervals: IntervalDto[];
  vehicleUsageIntervals: VehicleUsageIntervalDto[];
  /** The drives longer than `significantDrivingMinutes`. */
  drivingIntervals: DrivingIntervalDto[];
  drivingInterruptions: DrivingInterruptionDto[];
  /** The interruptions of at least `minimumRestPeriodMinutes`. */
  restCandidates: RestCandidateDto[];
  cardAbsentIntervals: IntervalDto[];
  operatingTimePeriods: OperatingTimePeriodDto[];
  /** In time order, each once. A driver's are those that name the driver. */
  tachographEvents: TachographEventDto[];
  attachedEvents: VehicleEventDto[];
  supportEvidence: SupportEvidenceDto[];
  supportEvidenceNormalization?: SupportEvidenceNormalization;
  partitionDebug?: PartitionDebugDto;
}
