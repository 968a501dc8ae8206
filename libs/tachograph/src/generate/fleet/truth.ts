// What really happened, to compare results with and to feed other sources from.
import type { ActivityType } from '@trimodal/events';
import { type Period, periodAt } from '../../events/spans';
import { HOUR, isoTime, MINUTE } from '../../time';
import { type Offence, stretchesOf, type Trip, tripAround, type Whereabouts, whereabouts } from './trip';

export interface TrueActivity {
  activityType: ActivityType;
  startedAt: string;
  endedAt: string;
  /** Missing for a rest at home, with the card out. */
  vehicleKey?: string;
}

export interface TruePosition extends Whereabouts {
  occurredAt: string;
  speedKmh: number;
  ignition: boolean;
  driverKey?: string;
}

export interface TrueOffence {
  offence: Offence;
  from: string;
  to: string;
}

export function timelineOf(trips: Trip[], period: Period): TrueActivity[] {
  return stretchesOf(trips, period).map(({ from, to, activity, trip }) => ({
    activityType: activity,
    startedAt: isoTime(from),
    endedAt: isoTime(to),
    ...(trip && { vehicleKey: trip.lorry.vehicleKey }),
  }));
}

/** As a telematics box reports: at every change, often while moving, and hourly while standing. */
export function positionsOf(trips: Trip[], period: Period, everyMinutes: number): TruePosition[] {
  return stretchesOf(trips, period).flatMap(({ from, to, activity, trip: underWay }) => {
    const trip = underWay ?? tripAround(trips, from);
    const stint = activity === 'DRIVE' ? periodAt(trip.stints, from) : undefined;
    const speedKmh = stint
      ? ((stint.end.odometerKm - stint.start.odometerKm) * HOUR) / (stint.to - stint.from)
      : 0;
    const step = stint ? everyMinutes * MINUTE : HOUR;
    return Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => ({
      occurredAt: isoTime(from + i * step),
      ...whereabouts(trip, from + i * step),
      speedKmh: Math.round(speedKmh),
      ignition: stint !== undefined,
      ...(underWay?.driver && { driverKey: underWay.driver.driverKey }),
    }));
  });
}

export function offencesOf(trips: Trip[], period: Period): TrueOffence[] {
  return trips
    .flatMap(({ offences }) => offences)
    .filter(({ from, to }) => from >= period.from && to <= period.to)
    .map(({ offence, from, to }) => ({ offence, from: isoTime(from), to: isoTime(to) }));
}
