import type { ActivityType, CardSlot, SourceFamily, SourceKind } from '@trimodal/events';
import type { Span } from '@trimodal/processing';

/** A START paired with its END. It is a row of an EPL statement, so what is missing is null. */
export interface SourceInterval extends Span {
  provider: string;
  sourceFamily: SourceFamily;
  sourceKind: SourceKind;
  sourceRowId: string;
  downloadLastRecordAt: string | null;
  driverKey: string | null;
  vehicleKey: string | null;
  cardSlot: CardSlot;
}

/** One activity as one source recorded it. */
export interface ActivityInterval extends SourceInterval {
  activityType: ActivityType;
  crew: boolean;
  manualEntry: boolean;
}

/** Consecutive intervals of one type, merged over gaps of at most `mergeGapSeconds`. */
export interface Activity extends Span {
  activityType: ActivityType;
  /** At least one, in time order, cut to the time that each won. They hold the vehicle, slot, crew and source. */
  pieces: ActivityInterval[];
}

/** What one driver did, or one vehicle's driver seat. Time between its activities is unknown. */
export interface Timeline {
  /** Missing on a vehicle's timeline. */
  driverKey?: string;
  /** In time order and never overlapping. They cover all that was loaded, not only the period. */
  activities: Activity[];
}

/** The time that an interval lost to a better one. */
export interface Suppressed<Interval extends SourceInterval> extends Span {
  loser: Interval;
  winner: Interval;
}

export interface TimelineOutput {
  /** Exactly one under the strategies `DRIVER` and `VEHICLE`. Under `NONE`, one for each driver. */
  timelines: Timeline[];
  suppressed: Suppressed<ActivityInterval>[];
}
