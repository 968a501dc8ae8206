// The ground truth from which cards, units and telematics are all derived. Times are in seconds.
import type { ActivityType } from '@trimodal/events';
import { type Period, periodAt } from '../../events/spans';
import { pointOn, type Road } from './roads';

export interface Person {
  driverKey: string;
  nation: number;
  cardNumber: string;
  firstNames: string;
  surname: string;
}

export interface Lorry {
  vehicleKey: string;
  nation: number;
  registration: string;
  vin: string;
}

interface Spot {
  alongKm: number;
  odometerKm: number;
}

export interface Stint extends Period {
  activity: ActivityType;
  start: Spot;
  end: Spot;
}

export type Mark = { at: number } & (
  | { kind: 'shiftBegins' | 'shiftEnds' | 'position' | 'load' | 'unload' }
  | { kind: 'border'; left: string; entered: string }
);

export type Offence = 'break' | 'daily-rest' | 'overspeed' | 'driving-without-card';

/** From the depot back to the depot, with the card in all the while. A move about the yard has no driver. */
export interface Trip extends Period {
  driver?: Person;
  lorry: Lorry;
  road: Road;
  stints: Stint[];
  marks: Mark[];
  offences: (Period & { offence: Offence })[];
}

export interface Whereabouts extends ReturnType<typeof pointOn> {
  odometerKm: number;
}

/** Before the trip that is where it begins, and after it where it ends. */
export function whereabouts(trip: Trip, seconds: number): Whereabouts {
  const at = Math.min(Math.max(seconds, trip.from), trip.to);
  const { from, to, start, end } = periodAt(trip.stints, at) ?? trip.stints[trip.stints.length - 1];
  const reached = (name: keyof Spot): number =>
    start[name] + ((end[name] - start[name]) * (at - from)) / (to - from);
  return {
    ...pointOn(trip.road, reached('alongKm')),
    odometerKm: Math.round(reached('odometerKm') * 1000) / 1000,
  };
}

/** The trip under way, else the last one, else the first. */
export function tripAround(trips: Trip[], seconds: number): Trip {
  return trips.findLast(({ from }) => from <= seconds) ?? trips[0];
}

/** What a card or a unit records: an activity on a trip or, with no trip, a rest with the card out. */
export interface Stretch extends Period {
  activity: ActivityType;
  trip?: Trip;
}

/** Covers the period without a gap. */
export function stretchesOf(trips: Trip[], period: Period): Stretch[] {
  const rest = (from: number, to: number): Stretch => ({ from, to, activity: 'BREAK_REST' });
  const all = trips.flatMap((trip, i) => [
    ...trip.stints.map(({ from, to, activity }) => ({ from, to, activity, trip })),
    rest(trip.to, trips[i + 1]?.from ?? Infinity),
  ]);
  return clip([rest(-Infinity, trips[0].from), ...all], period);
}

export function clip<T extends Period>(periods: T[], { from, to }: Period): T[] {
  return periods
    .filter((period) => period.to > from && period.from < to)
    .map((period) => ({ ...period, from: Math.max(period.from, from), to: Math.min(period.to, to) }));
}
