// Who and what a record is about, as the hub's keys.
import { driverKeyOf, vehicleKeyOf } from '@trimodal/events';
import type { CardFile } from './card/card';
import { CARD_TYPE, type CardId } from './format/records';
import type { UnitFile } from './unit/unit';

/** Unset and anonymised fields hold question marks, asterisks or zeros. */
export function isFilledIn(text: string | undefined): text is string {
  return text !== undefined && /[\p{L}1-9]/u.test(text);
}

export function holderKeyOf({ issuingNation = 0, cardNumber }: CardFile): string | undefined {
  return cardNumber ? driverKeyOf(issuingNation, cardNumber) : undefined;
}

/** Workshop, control and company cards go into the same slots, but are no drivers. */
export function driverKeyOfCard(card: CardId | null): string | undefined {
  const isDriver = card?.type === CARD_TYPE.driver && isFilledIn(card.number);
  return isDriver ? driverKeyOf(card.nation, card.number) : undefined;
}

/** A vehicle that has no plate yet goes by its VIN. */
export function keyOfVehicle(vehicle: {
  nation: number;
  registration?: string;
  vin?: string;
}): string | undefined {
  const plate = [vehicle.registration, vehicle.vin].find(isFilledIn);
  return plate && vehicleKeyOf(vehicle.nation, plate);
}

export interface UnitVehicle {
  vehicleKey: string;
  registration?: string;
  vin?: string;
  /** Set where a part of the key is a guess. */
  doubt?: string;
}

/** The overview may be absent, and in Gen2 v1 it names no nation: other records of the vehicle fill in. */
export function vehicleOf(unit: UnitFile): UnitVehicle {
  const calibration = unit.calibrations.findLast((entry) => isFilledIn(entry.registration));
  const registration = [unit.registration, calibration?.registration].find(isFilledIn);
  const vin = [unit.vin, calibration?.vin].find(isFilledIn);
  const cycles = unit.days.flatMap((day) => day.cardCycles);
  const sightings = [...cycles.map((cycle) => cycle.previousVehicle), ...unit.calibrations];
  const stated = unit.nation ?? sightings.findLast((seen) => seen.registration === registration)?.nation;
  const nation = stated ?? (unit.previousDownload?.card ?? cycles[0]?.card)?.nation ?? 0;

  const vehicleKey = keyOfVehicle({ nation, registration, vin });
  if (!vehicleKey) {
    const serial = [unit.identification?.serialNumber].find(isFilledIn);
    const standIn = vehicleKeyOf(nation, serial ? `UNIT${serial}` : 'UNKNOWN');
    return { vehicleKey: standIn, doubt: `The file names no plate or VIN, so its vehicle is ${standIn}` };
  }
  const doubt = `The file does not say where the vehicle is registered, so it is taken to be ${vehicleKey}`;
  return { vehicleKey, registration, vin, ...(stated === undefined && { doubt }) };
}
