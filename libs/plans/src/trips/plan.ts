import { clip, HOUR_MS, overlapping, type Plan, SECOND_MS, type Span } from '@trimodal/processing';
import { distanceOver, kmInGap, roundKm } from '../movement/distance';
import type { Trip } from '../movement/journey';
import { locate } from '../movement/locate';
import { MOVEMENT_INPUT, MOVEMENT_MODULES, type Vehicle, vehicleMovement } from '../movement/modules';
import type { Location } from '../movement/result';
import { KNOWN_PLACES, type PlaceFinder, placeFinder } from '../places/known-places';
import { sumOf } from '../lists';
import { during, timeInside, totalMs, within } from '../timeline/spans';
import { presentInterval } from '../working-time/present-interval';
import type { VehicleTrip, VehicleTripsResult } from './result';

export const vehicleTripPlan: Plan<VehicleTripsResult> = {
  key: 'vehicle-trip-detection-v1',
  aliases: [],
  description: 'The trips of each vehicle, with their ends, distance, speed and drivers.',
  strategies: ['VEHICLE', 'NONE'],
  input: MOVEMENT_INPUT,
  modules: MOVEMENT_MODULES,
  parameters: [KNOWN_PLACES],

  result(context) {
    const { period } = context;
    const vehicles = context.outputOf(vehicleMovement);
    const placeAt = placeFinder(context.parameter(KNOWN_PLACES));
    const trips = vehicles.flatMap((vehicle) =>
      overlapping(vehicle.trips, period).map((trip) => presentTrip(trip, vehicle, period, placeAt)),
    );
    const gaps = vehicles.flatMap((vehicle) =>
      overlapping(vehicle.gaps, period).map((gap) =>
        presentInterval(gap, period, {
          vehicleKey: vehicle.vehicleKey,
          distanceKm: roundKm(kmInGap(vehicle, clip(gap, period), vehicle.moving)),
        }),
      ),
    );
    const driven = trips.filter((trip) => !trip.carried);
    return {
      totals: {
        trips: driven.length,
        distanceKm: roundKm(sumOf(driven, (trip) => trip.distanceKm ?? 0)),
        durationSeconds: sumOf(driven, (trip) => trip.durationSeconds),
        movingSeconds: sumOf(driven, (trip) => trip.movingSeconds),
        gapDistanceKm: roundKm(sumOf(gaps, (gap) => gap.distanceKm)),
      },
      trips,
      gaps,
    };
  },

  table: {
    columns: [
      'vehicleKey',
      'startedAt',
      'endedAt',
      'durationSeconds',
      'distanceKm',
      'distanceSource',
      'movingSeconds',
      'averageSpeedKmh',
      'maxSpeedKmh',
      'fromPlace',
      'fromCountry',
      'fromLatitude',
      'fromLongitude',
      'toPlace',
      'toCountry',
      'toLatitude',
      'toLongitude',
      'driverKeys',
      'estimatedSeconds',
      'carried',
    ],
    rows: (result) =>
      result.trips.map((trip) => ({
        ...trip,
        ...cellsOf('from', trip.from),
        ...cellsOf('to', trip.to),
        driverKeys: trip.driverKeys.join(' '),
      })),
  },
};

function cellsOf(end: string, { place, country, latitude, longitude }: Location): object {
  return {
    [`${end}Place`]: place,
    [`${end}Country`]: country,
    [`${end}Latitude`]: latitude,
    [`${end}Longitude`]: longitude,
  };
}

function presentTrip(trip: Trip, vehicle: Vehicle, period: Span, placeAt: PlaceFinder): VehicleTrip {
  const inside = clip(trip, period);
  const distance = distanceOver(vehicle, inside, vehicle.moving);
  const movingMs = timeInside(vehicle.moving, inside);
  const estimates = within(overlapping(vehicle.motions, inside), [inside]).filter(
    (it) => it.basis === 'ESTIMATE',
  );
  const speeds = [vehicle.telematics, vehicle.tachograph]
    .flatMap((device) => during(device.fixes, inside))
    .flatMap((fix) => fix.speedKmh ?? []);
  // The stop next to an end has many fixes, and the end itself one at most.
  const locateEnd = (atMs: number): Location => {
    const stop = overlapping(vehicle.stops, { startMs: atMs - 1, endMs: atMs + 1 }).at(0);
    return locate(vehicle, stop ?? { startMs: atMs, endMs: atMs }, placeAt);
  };
  return presentInterval(trip, period, {
    vehicleKey: vehicle.vehicleKey,
    from: locateEnd(trip.startMs),
    to: locateEnd(trip.endMs),
    distanceKm: distance && roundKm(distance.km),
    distanceSource: distance?.source,
    movingSeconds: movingMs / SECOND_MS,
    averageSpeedKmh: distance && movingMs > 0 ? Math.round((distance.km * HOUR_MS) / movingMs) : undefined,
    maxSpeedKmh: speeds.length > 0 ? speeds.reduce((a, b) => Math.max(a, b)) : undefined,
    estimatedSeconds: totalMs(estimates) / SECOND_MS,
    carried: trip.carried,
    driverKeys: vehicle.crew.driversIn(inside),
  });
}
