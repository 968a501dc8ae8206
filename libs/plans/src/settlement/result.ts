/** One hour may be night, Sunday and overtime at once. A holiday on a Sunday is only a holiday. */
export interface SettlementTimes {
  driveSeconds: number;
  workSeconds: number;
  availabilitySeconds: number;
  paidSeconds: number;
  nightSeconds: number;
  sundaySeconds: number;
  holidaySeconds: number;
  overtimeSeconds: number;
  /** Inside a shift with no activity recorded, and so unpaid. */
  unknownSeconds: number;
  /** From the first activity after a rest at home to the last before the next. */
  awaySeconds: number;
  nightsAway: number;
}

/** Each is rounded to hundredths for each day, and totals are sums of the days. */
export interface SettlementPay {
  basePay: number;
  nightPay: number;
  sundayPay: number;
  holidayPay: number;
  overtimePay: number;
  dailyAllowance: number;
  nightAllowance: number;
  totalPay: number;
}

export interface TimeInCountry {
  /** ISO 3166-1 alpha-2, or `UNKNOWN`. */
  country: string;
  awaySeconds: number;
  paidSeconds: number;
  nightsAway: number;
  /** The days whose daily allowance is this country's. */
  allowanceDays: number;
}

export interface SettlementDay extends SettlementTimes, SettlementPay {
  /** In `timeZone`: `2026-05-04`. */
  date: string;
  /** In the order in which they were entered. */
  countries: TimeInCountry[];
}

/** What showed that a rest was not at home: its distance from `homeBases`, its country, or the card staying in. */
export type AwayBasis = 'POSITION' | 'COUNTRY' | 'CARD';

export interface NightAway {
  /** The day on whose evening it begins. */
  date: string;
  country: string;
  basis: AwayBasis;
  latitude?: number;
  longitude?: number;
}

/** The result of `driver-settlement-v1`. */
export interface DriverSettlementResult {
  currency: string;
  hourlyRate: number;
  totals: SettlementTimes & SettlementPay;
  countries: TimeInCountry[];
  /** Every day of the period. */
  days: SettlementDay[];
  nights: NightAway[];
}
