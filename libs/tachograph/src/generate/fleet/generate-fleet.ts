import type { Period } from '../../events/spans';
import type { Generation } from '../../format/field';
import { DAY, floorTo, isoTime, secondsOf } from '../../time';
import type { Signers } from '../authority';
import { encodeCard } from '../encode-card';
import { encodeUnit } from '../encode-unit';
import { cardContent } from './card-content';
import { type ChosenCard, lorryOf, personOf, tripsOf } from './depot';
import { Dice } from './dice';
import type { Download } from './recording';
import { ROADS } from './roads';
import type { Lorry, Person } from './trip';
import {
  offencesOf,
  positionsOf,
  timelineOf,
  type TrueActivity,
  type TrueOffence,
  type TruePosition,
} from './truth';
import { unitContent } from './unit-content';

export interface FleetOptions {
  /** There are as many vehicles. */
  drivers: number;
  /** An ISO date. */
  from: string;
  /** An ISO date or time, itself left out. */
  to: string;
  seed?: number;
  generation?: Generation;
  /** Plants an offence in two weeks out of three. Without it every week is lawful. */
  infringements?: boolean;
  /** The cards of the first drivers. */
  cards?: ChosenCard[];
}

export interface DownloadOptions {
  /** The first day that the file holds. By default the fleet's. */
  from?: string;
  /** When it was downloaded. By default at the fleet's end. */
  to?: string;
  signers?: Signers;
}

export interface FleetDriver extends Person {
  /** Like a real card, it has room for about a year of days but only 56 shifts of places. */
  cardFile(download?: DownloadOptions): Buffer;
  /** Covers the fleet's period without a gap. */
  timeline(): TrueActivity[];
  offences: TrueOffence[];
}

export interface FleetVehicle extends Lorry {
  unitFile(download?: DownloadOptions): Buffer;
  positions(everyMinutes?: number, within?: Pick<DownloadOptions, 'from' | 'to'>): TruePosition[];
  offences: TrueOffence[];
}

export interface Fleet {
  drivers: FleetDriver[];
  vehicles: FleetVehicle[];
}

const DRIVERS_PER_DEPOT = 2;

/** A haulier that never was. The same options give the same fleet, and the same bytes. */
export function generateFleet(options: FleetOptions): Fleet {
  const { seed = 1, generation = 'gen2v2', infringements = false, cards = [] } = options;
  const period = { from: floorTo(secondsOf(options.from), DAY), to: secondsOf(options.to) };
  const fleet: Fleet = { drivers: [], vehicles: [] };

  for (let depot = 0; fleet.drivers.length < options.drivers; depot++) {
    const road = ROADS[depot % ROADS.length];
    const length = Math.min(DRIVERS_PER_DEPOT, options.drivers - fleet.drivers.length);
    const numbers = Array.from({ length }, (_, i) => fleet.drivers.length + i + 1);
    const drivers = numbers.map((number) => personOf(number, road, cards[number - 1]));
    const lorries = numbers.map((number) => lorryOf(number, road));
    const all = tripsOf({ road, drivers, lorries }, period, infringements, new Dice(seed, depot));

    for (const driver of drivers) {
      const trips = all.filter((trip) => trip.driver === driver);
      fleet.drivers.push({
        ...driver,
        cardFile: (wanted = {}) =>
          encodeCard(cardContent(driver, trips, downloadOf(wanted, period), generation), wanted.signers),
        timeline: () => timelineOf(trips, period),
        offences: offencesOf(trips, period),
      });
    }
    for (const lorry of lorries) {
      const trips = all.filter((trip) => trip.lorry === lorry);
      fleet.vehicles.push({
        ...lorry,
        unitFile: (wanted = {}) =>
          encodeUnit(unitContent(lorry, trips, downloadOf(wanted, period), generation), wanted.signers),
        positions: (everyMinutes = 5, within = {}) =>
          positionsOf(trips, downloadOf(within, period), everyMinutes),
        offences: offencesOf(trips, period),
      });
    }
  }
  return fleet;
}

function downloadOf(wanted: DownloadOptions, fleet: Period): Download {
  const from = wanted.from ? floorTo(secondsOf(wanted.from), DAY) : fleet.from;
  const to = wanted.to ? secondsOf(wanted.to) : fleet.to;
  if (!(fleet.from <= from && from < to && to <= fleet.to)) {
    throw new RangeError("A download must lie inside the fleet's period");
  }
  return {
    from,
    to,
    issuedAt: isoTime(fleet.from - 365 * DAY),
    expiresAt: isoTime(fleet.from + 4 * 365 * DAY),
  };
}
