import type { SourceKind } from '@trimodal/events';
import type { VehicleInterval } from '../movement/result';

/** A driver's time in a vehicle. Its figures are those of the part inside the period. */
export interface DriverAssignment extends VehicleInterval {
  driverKey: string;
  /** The sources that it was taken from. */
  sourceKinds: SourceKind[];
  /** At the wheel, so not the other driver's of a crew. */
  driveSeconds: number;
  /** Of the vehicle, whoever of a crew drove. */
  distanceKm?: number;
}

export type CorrelationFindingKind =
  /** The tachograph recorded driving with no card in its slot. */
  | 'DRIVING_WITHOUT_CARD'
  /** The vehicle was driven, and no source says by whom. A download may be all that is missing. */
  | 'UNIDENTIFIED_DRIVING'
  /** The odometer advanced while no driver is known to have been aboard. */
  | 'UNEXPLAINED_DISTANCE'
  /** Two sources name different drivers. */
  | 'DRIVER_MISMATCH'
  /** Two sources put one driver in different vehicles. Found only under the strategy `NONE`. */
  | 'VEHICLE_MISMATCH'
  /** One source recorded driving, and another something else. */
  | 'ACTIVITY_MISMATCH'
  /** The positions move while no driving is recorded, or stand while it is. */
  | 'MOTION_MISMATCH'
  /** The odometers of the tachograph and the telematics box advanced by different amounts. */
  | 'DISTANCE_MISMATCH'
  /** An odometer fell, or rose faster than a vehicle drives, and stayed there. */
  | 'ODOMETER_JUMP';

/** Something to look into. It is shown whole, even where it crosses an edge of the period. */
export interface CorrelationFinding extends VehicleInterval {
  kind: CorrelationFindingKind;
  distanceKm?: number;
  /** The drivers whom it concerns. */
  driverKeys: string[];
  explanation: string;
}

/** The result of `mixed-driver-vehicle-correlation-v1`. The lists are by vehicle, and then in time order. */
export interface DriverVehicleCorrelationResult {
  /** Inside the period. */
  totals: {
    drivers: number;
    /** Of all trips, whoever drove. */
    distanceKm: number;
    unexplainedKm: number;
    drivingWithoutCardSeconds: number;
    unidentifiedDrivingSeconds: number;
    disagreements: number;
  };
  assignments: DriverAssignment[];
  /** `DRIVING_WITHOUT_CARD` and `UNIDENTIFIED_DRIVING`. */
  drivingWithoutCard: CorrelationFinding[];
  /** `UNEXPLAINED_DISTANCE`, which includes the kilometres of `drivingWithoutCard`. */
  unexplainedDistances: CorrelationFinding[];
  /** The other kinds. */
  disagreements: CorrelationFinding[];
}
