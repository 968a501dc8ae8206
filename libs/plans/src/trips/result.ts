import type { DistanceSource } from '../movement/distance';
import type { Location, VehicleInterval } from '../movement/result';

/** From one stop to the next. Its figures are those of the part inside the period, and its ends are its own. */
export interface VehicleTrip extends VehicleInterval {
  from: Location;
  to: Location;
  /** Missing where neither an odometer nor positions cover the trip. */
  distanceKm?: number;
  distanceSource?: DistanceSource;
  /** Without the halts that were too short to be stops. */
  movingSeconds: number;
  /** Over `movingSeconds`. */
  averageSpeedKmh?: number;
  /** The highest that was reported. */
  maxSpeedKmh?: number;
  /** How much of the trip lies in a silence of the device, so that its times are estimates. */
  estimatedSeconds: number;
  /** The vehicle moved with its engine off: on a ferry, a train or a tow truck. */
  carried: boolean;
  driverKeys: string[];
}

/** A time between two of a vehicle's records in which it is unknown when it moved. */
export interface TrackGap extends VehicleInterval {
  /** How far it got meanwhile, beyond its trips. */
  distanceKm: number;
}

/** The result of `vehicle-trip-detection-v1`. The lists are by vehicle, and then in time order. */
export interface VehicleTripsResult {
  /** Of the trips that were driven, not carried. */
  totals: {
    trips: number;
    distanceKm: number;
    durationSeconds: number;
    movingSeconds: number;
    /** Covered in the gaps, and so in no trip. */
    gapDistanceKm: number;
  };
  trips: VehicleTrip[];
  gaps: TrackGap[];
}
