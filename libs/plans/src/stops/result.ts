import type { Location, VehicleInterval } from '../movement/result';

/** The time between two trips. Its figures are those of the part inside the period. */
export interface VehicleStop extends VehicleInterval, Location {
  /** With the engine running. Missing where no device reports the ignition. */
  idleSeconds?: number;
  /** What the tachograph recorded for the driver's seat. */
  workSeconds: number;
  breakRestSeconds: number;
  /** The loading and unloading that the driver entered, such as `LOAD`. */
  loadOperations: string[];
  odometerKm?: number;
  driverKeys: string[];
  /** The data begins, ends or has a gap at this stop, so it may be longer. */
  incomplete: boolean;
}

/** The result of `vehicle-stop-detection-v1`. The list is by vehicle, and then in time order. */
export interface VehicleStopsResult {
  totals: { stops: number; durationSeconds: number; idleSeconds: number };
  stops: VehicleStop[];
}
