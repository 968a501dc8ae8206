export type ComplianceRule =
  | 'break'
  | 'daily-driving'
  | 'weekly-driving'
  | 'fortnight-driving'
  | 'daily-rest'
  | 'weekly-rest'
  | 'weekly-rest-late'
  | 'compensation'
  | 'wtd-consecutive'
  | 'wtd-break'
  | 'wtd-weekly'
  | 'wtd-average'
  | 'wtd-night';

/** Minor, serious, very serious and most serious infringement. */
export type Severity = 'MI' | 'SI' | 'VSI' | 'MSI';

export interface TimeRange {
  /** @format date-time */
  from: string;
  /** @format date-time */
  to: string;
}

/** A breach of one rule. `from` and `to` are the time that it is about, never cut to the requested period. */
export interface Infringement extends TimeRange {
  rule: ComplianceRule;
  /** What was measured: the driving or work reached, the rest or break taken, or the rest not repaid. */
  minutes: number;
  /** The most or the least that the rule allows, in minutes. */
  limit: number;
  /** Null where the law gives no grade. */
  severity: Severity | null;
  article: string;
  /** What happened, in words that a driver can check against the timeline. */
  explanation: string;
  /** How much of the time behind the verdict has no recorded activity. */
  unknownMinutes: number;
}

/** `insufficient` ended a working day, but was too short or began too late. */
export type RestKind = 'regular' | 'reduced' | 'split' | 'multi-manning' | 'insufficient';

export interface RecognisedRest extends TimeRange {
  type: 'daily' | 'weekly';
  kind: RestKind;
  /** The rest taken, without interruptions: one figure, or two for a split rest. */
  restMinutes: number[];
  /** The unbroken stretches: several for a split rest, or one interrupted by a ferry or train. */
  pieces: TimeRange[];
  /** It was interrupted to board or leave a ferry or train. */
  ferry: boolean;
  /** How much of it has no recorded activity, and is only taken to be rest. */
  unknownMinutes: number;
  /** The data begins or ends during this rest, so it may be longer. */
  incomplete: boolean;
}

/** A reduced weekly rest, from `from` to `to`, whose reduction is not yet repaid. */
export interface CompensationOwed extends TimeRange {
  minutes: number;
  /** @format date-time */
  dueBy: string;
}

/** What the driver may still do. */
export interface DrivingTimeLeft {
  /**
   * The end of the data, or of the period if that is earlier.
   * @format date-time
   */
  asOf: string;
  /** How long the driver may drive on without stopping: the least of the four below, and the time until a rest is due. */
  nowMinutes: number;
  untilBreakMinutes: number;
  /** Up to 10 hours while an extension is left, else 9. */
  dailyMinutes: number;
  weeklyMinutes: number;
  fortnightMinutes: number;
  /** The 10-hour days left this week. */
  extensionsLeft: number;
  /** The reduced daily rests left until the next weekly rest. */
  reducedDailyRestsLeft: number;
  /**
   * The latest start of the next daily rest.
   * @format date-time
   */
  dailyRestDueAt: string;
  /**
   * The latest start of the next weekly rest.
   * @format date-time
   */
  weeklyRestDueAt: string;
}

/** A time between two of a card's records for which the card holds no activity. */
export interface MissingManualEntry extends TimeRange {
  minutes: number;
}

/** The result of `driver-compliance-v1`. Each list holds what overlaps the period, in time order. */
export interface DriverComplianceResult {
  infringements: Infringement[];
  rests: RecognisedRest[];
  /** The sum of `compensationOwed`. */
  compensationOwedMinutes: number;
  /** As of the end of the data, or of the period if that is earlier. */
  compensationOwed: CompensationOwed[];
  /** Null when there is no activity up to the end of the period. */
  drivingTimeLeft: DrivingTimeLeft | null;
  missingManualEntries: MissingManualEntry[];
}
