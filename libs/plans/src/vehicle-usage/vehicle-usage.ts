import type { Span } from '@trimodal/processing';
import type { SourceInterval, Suppressed } from '../timeline/timeline';

/** A card's time in a vehicle, as one source recorded it. */
export interface VehicleUsageInterval extends SourceInterval {
  startOdometerKm: number | null;
  endOdometerKm: number | null;
}

/** One use of a vehicle, from inserting the card to taking it out. */
export interface VehicleUsage extends Span {
  driverKey?: string;
  vehicleKey?: string;
  startOdometerKm?: number;
  endOdometerKm?: number;
  /** At least one, in time order, cut to the time that each won. */
  pieces: VehicleUsageInterval[];
}

export interface VehicleUsageOutput {
  /** In the order of their starts, over all that was loaded. Those of one driver never overlap. */
  usages: VehicleUsage[];
  suppressed: Suppressed<VehicleUsageInterval>[];
}
