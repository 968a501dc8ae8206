import {
  clip,
  formatInstant,
  gapsIn,
  overlapping,
  type PartitionContext,
  type Span,
} from '@trimodal/processing';
import type { LocalDay } from '../calendar/local-days';
import type { Activity } from '../timeline/timeline';
import { totalsOf } from '../timeline/totals';
import { presentInterval, sharedBy, sourceKindsOf } from './present-interval';
import type { Projection } from './projections';
import type { Interruption } from './rest-candidates';
import type {
  ActivityIntervalDto,
  DayDto,
  DrivingInterruptionDto,
  DrivingIntervalDto,
  DrivingTimeInterruptionEvaluation,
  IntervalDto,
  OperatingTimePeriodDto,
  RestCandidateDto,
} from './result';

/** Clips one timeline's projection to the period, and words it for the response. */
export class TimelinePresenter {
  private readonly period: Span;
  /** In a driver's own partition, it would only repeat the partition's key on every line. */
  private readonly showsDrivers: boolean;
  private readonly driverKey: string | undefined;
  /** Operating periods list the same activities and interruptions again. */
  private readonly presentedActivities: Map<Activity, ActivityIntervalDto>;
  private readonly presentedInterruptions: Map<Interruption, DrivingInterruptionDto>;

  constructor(
    private readonly projection: Projection,
    { period, partitioning }: PartitionContext,
  ) {
    this.period = period;
    this.showsDrivers = partitioning.strategy !== 'DRIVER';
    this.driverKey = this.showsDrivers ? projection.driverKey : undefined;
    this.presentedActivities = new Map(
      overlapping(projection.activities, period).map((activity) => [
        activity,
        this.activity(activity, period),
      ]),
    );
    this.presentedInterruptions = new Map(
      overlapping(projection.interruptions, period).map((gap) => [gap, this.interruption(gap)]),
    );
  }

  activities(within = this.period): ActivityIntervalDto[] {
    return overlapping(this.projection.activities, within).map((it) => this.presentedActivities.get(it)!);
  }

  interruptions(within = this.period): DrivingInterruptionDto[] {
    return overlapping(this.projection.interruptions, within).map((it) =>
      this.presentedInterruptions.get(it)!,
    );
  }

  unknownIntervals(): IntervalDto[] {
    return gapsIn(this.period, this.projection.activities).map((gap) => this.interval(gap));
  }

  cardAbsences(): IntervalDto[] {
    return overlapping(this.projection.cardAbsences, this.period).map((absence) => this.interval(absence));
  }

  drives(): DrivingIntervalDto[] {
    return overlapping(this.projection.significantDrives, this.period).map((drive) =>
      presentInterval(drive, this.period, { driverKey: this.driverKey, vehicleKey: drive.startVehicleKey }),
    );
  }

  restCandidates(): RestCandidateDto[] {
    return overlapping(this.projection.restCandidates, this.period).map((rest) => {
      const { vehicleChanged, cardOutShare, atStart, atEnd, likelySpentAt } = rest;
      return { ...this.interruption(rest), vehicleChanged, cardOutShare, atStart, atEnd, likelySpentAt };
    });
  }

  days(days: readonly LocalDay[]): DayDto[] {
    return days.map((day) => ({
      date: day.date,
      driverKey: this.driverKey,
      ...totalsOf([this.projection.activities], clip(day, this.period)),
    }));
  }

  operatingPeriods(): OperatingTimePeriodDto[] {
    return overlapping(this.projection.operatingPeriods, this.period).map((whole, index) => {
      const { restBefore, restAfter } = whole;
      const inPeriod = clip(whole, this.period);
      return {
        sequenceNumber: index + 1,
        // Its whole length is left out, since it may reach beyond what was loaded.
        ...this.interval(inPeriod),
        activities: this.activities(inPeriod),
        workingOperationTimes: totalsOf([this.projection.activities], inPeriod),
        drivingTimeInterruptionEvaluation: this.drivingEvaluation(inPeriod),
        restBefore: restBefore && this.activity(restBefore, restBefore),
        restAfter: restAfter && this.activity(restAfter, restAfter),
      };
    });
  }

  drivingEvaluation(within = this.period): DrivingTimeInterruptionEvaluation {
    const drives = overlapping(this.projection.significantDrives, within);
    if (drives.length === 0) return { departureAt: null, arrivalAt: null, interruptions: [] };
    const journey = clip({ startMs: drives[0].startMs, endMs: drives[drives.length - 1].endMs }, within);
    return {
      departureAt: formatInstant(journey.startMs),
      arrivalAt: formatInstant(journey.endMs),
      interruptions: this.interruptions(journey),
    };
  }

  private interval(span: Span): IntervalDto {
    return presentInterval(span, this.period, { driverKey: this.driverKey });
  }

  private activity(activity: Activity, bounds: Span): ActivityIntervalDto {
    const { activityType, pieces } = activity;
    return presentInterval(activity, bounds, {
      activityType,
      driverKey: this.showsDrivers ? sharedBy(pieces, 'driverKey') : undefined,
      vehicleKey: sharedBy(pieces, 'vehicleKey'),
      cardSlot: sharedBy(pieces, 'cardSlot'),
      sourceKinds: sourceKindsOf(pieces),
    });
  }

  private interruption(gap: Interruption): DrivingInterruptionDto {
    return presentInterval(gap, this.period, {
      driverKey: this.driverKey,
      vehicleKeyBefore: gap.vehicleKeyBefore ?? undefined,
      vehicleKeyAfter: gap.vehicleKeyAfter ?? undefined,
    });
  }
}
