// What the results of the plans about vehicles share.

/** The part of an interval that lies in the period. */
export interface VehicleInterval {
  vehicleKey: string;
  /** @format date-time */
  startedAt: string;
  /** @format date-time */
  endedAt: string;
  durationSeconds: number;
  /** Only where an edge of the period cut the interval: its whole length, by which it was judged. */
  fullDurationSeconds?: number;
}

/** Where a vehicle stood, as far as the data tells. */
export interface Location {
  latitude?: number;
  longitude?: number;
  /** ISO 3166-1 alpha-2. */
  country?: string;
  /** The name of one of `knownPlaces`. */
  place?: string;
}
