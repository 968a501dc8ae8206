import { driverKeyOf, vehicleKeyOf } from '@trimodal/events';
import type { Period } from '../../events/spans';
import { nationOf } from '../../format/nations';
import { DAY, floorTo } from '../../time';
import type { Dice } from './dice';
import type { Road } from './roads';
import { type Lorry, type Offence, type Person, type Trip, whereabouts } from './trip';
import { workingWeek } from './working-week';

const WEEK = 7 * DAY;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;
/** Taken in turn, so that two drivers show every kind within a month. */
const OFFENCES = ['break', undefined, 'daily-rest', 'overspeed', undefined, 'driving-without-card'] as const;

export interface ChosenCard {
  nation: number;
  /** Sixteen characters. */
  cardNumber: string;
}

export interface Depot {
  road: Road;
  drivers: Person[];
  lorries: Lorry[];
}

export function personOf(number: number, road: Road, card?: ChosenCard): Person {
  const { nation, cardNumber } = card ?? {
    nation: nationOf(road[0].country),
    cardNumber: `DEMO${String(number).padStart(10, '0')}00`,
  };
  const surname = `Driver ${String(number).padStart(2, '0')}`;
  return { driverKey: driverKeyOf(nation, cardNumber), nation, cardNumber, firstNames: 'Demo', surname };
}

export function lorryOf(number: number, road: Road): Lorry {
  const nation = nationOf(road[0].country);
  const registration = `DEMO ${String(number).padStart(3, '0')}`;
  const vin = `DEM0${String(number).padStart(13, '0')}`;
  return { vehicleKey: vehicleKeyOf(nation, registration), nation, registration, vin };
}

/** The trips of all whole weeks that touch the period. In some weeks the drivers take each other's lorries. */
export function tripsOf(
  { road, drivers, lorries }: Depot,
  period: Period,
  offends: boolean,
  dice: Dice,
): Trip[] {
  const odometersKm = lorries.map(() => dice.between(80_000, 600_000));
  const firstMonday = floorTo(period.from - FIRST_MONDAY, WEEK) + FIRST_MONDAY;
  const trips: Trip[] = [];
  for (let week = 0; firstMonday + week * WEEK < period.to; week++) {
    const swap = Number(dice.oneIn(3));
    drivers.forEach((driver, i) => {
      const taken = (i + swap) % lorries.length;
      const offence: Offence | undefined = offends ? OFFENCES[(week + 3 * i) % OFFENCES.length] : undefined;
      const monday = firstMonday + week * WEEK;
      const worked = workingWeek(
        { driver, lorry: lorries[taken], road, monday, odometerKm: odometersKm[taken], offence },
        dice,
      );
      odometersKm[taken] = whereabouts(worked[worked.length - 1], Infinity).odometerKm;
      trips.push(...worked);
    });
  }
  return trips;
}
