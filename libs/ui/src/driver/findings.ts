import { withoutNation } from '@trimodal/events';
import type { DriverComplianceResult, DriverWorkingTimeProcessingResultDto } from '@trimodal/plans';
import type { Span } from '@trimodal/processing/time';

export interface DriverIdentity {
  driverKey: string;
  name?: string | null;
  cardNumber?: string | null;
  cardExpiresAt?: string | null;
}

export interface VehicleIdentity {
  vehicleKey: string;
  registration?: string;
  vin?: string;
}

/** What the plans found for one driver or vehicle. */
export interface Findings {
  /** Whole days in `timeZone`. */
  period: Span;
  timeZone: string;
  workingTime: Pick<
    DriverWorkingTimeProcessingResultDto,
    'totals' | 'days' | 'activityIntervals' | 'tachographEvents'
  >;
  /** A vehicle has none. */
  compliance?: DriverComplianceResult;
}

export interface DriverFindings extends Findings {
  driver: DriverIdentity;
  compliance: DriverComplianceResult;
}

export function nameOf({ name, driverKey }: DriverIdentity): string {
  return name || `Card ${withoutNation(driverKey)}`;
}

export function cardOf({ cardNumber, driverKey }: DriverIdentity): string {
  return cardNumber ?? withoutNation(driverKey);
}

export function plateOf({ registration, vehicleKey }: VehicleIdentity): string {
  return registration || withoutNation(vehicleKey);
}
