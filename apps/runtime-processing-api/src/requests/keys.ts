import { driverKeyOf, vehicleKeyOf, withoutNation } from '@trimodal/events';
import { v5 as uuidV5 } from 'uuid';

export type SubjectType = 'driver' | 'vehicle';

export const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const TENANT_KEY = /^[A-Za-z0-9][\w.-]{0,63}$/;
export const A_TENANT_KEY = 'a name of up to 64 letters, digits, dots, dashes and underscores';
export const A_DRIVER_KEY = "the card's nation in decimal and its number, such as 12:12345678901234";
export const A_VEHICLE_KEY = 'the nation in decimal and the plate, such as 13:HHAB123';

const NATION_AND_NAME = /^(\d{1,3}):([^\p{Cc}\p{Cs}]{1,64})$/u;
const DRIVER_NAMESPACE = '6f1d0c0e-5b0a-4c59-9a53-0d7e3c1b8a42';

/** The key in its one spelling: a whole card number is cut to its first 14 characters. */
export function readDriverKey(value: unknown): string | undefined {
  const parts = typeof value === 'string' && NATION_AND_NAME.exec(value);
  return parts ? driverKeyOf(Number(parts[1]), parts[2]) : undefined;
}

/** The key in its one spelling: in upper case, without separators. */
export function readVehicleKey(value: unknown): string | undefined {
  const parts = typeof value === 'string' && NATION_AND_NAME.exec(value);
  return parts && plainSpelling(parts[2]) ? vehicleKeyOf(Number(parts[1]), parts[2]) : undefined;
}

/** A VIN, a telematics id or a plate, spelled as keys spell plates. */
export function plainSpelling(name: string): string {
  return withoutNation(vehicleKeyOf(0, name));
}

/** Derived and not drawn, so it is the same on every replica, for every source and after a restore. */
export function driverEntityIdOf(tenantKey: string, driverKey: string): string {
  return uuidV5(`${tenantKey} ${driverKey}`, DRIVER_NAMESPACE);
}
