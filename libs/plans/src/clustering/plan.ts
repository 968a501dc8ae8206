import { compareText, groupBy, type Module, numberParameter, type Plan } from '@trimodal/processing';
import { MOVEMENT_INPUT, MOVEMENT_MODULES, vehicleMovement } from '../movement/modules';
import { KNOWN_PLACES, placeFinder } from '../places/known-places';
import { centreOf, isPoint, kmBetween, median, type Point } from '../places/point';
import { presentStops } from '../stops/present-stop';
import type { VehicleStop } from '../stops/result';
import { sumOf } from '../lists';
import { clustersOf } from './clusters';
import type { FleetPlace, PlaceClusteringResult } from './result';

const PLACE_RADIUS_METERS = numberParameter(
  {
    name: 'placeRadiusMeters',
    default: 250,
    description: 'How far from the middle of a place its stops may lie.',
  },
  { min: 10, max: 50_000 },
);

const MINIMUM_VISITS = numberParameter(
  {
    name: 'minimumVisits',
    default: 2,
    description: 'A spot with fewer stops is no place, unless it is a known one.',
  },
  { min: 1, max: 1_000_000 },
);

const LONG_STAY_SECONDS = 9 * 3600;

const vehicleStops: Module<VehicleStop[]> = {
  key: 'vehicle-stops',
  engine: 'TYPESCRIPT',
  description: 'Locates the stops of the period.',
  parameters: [KNOWN_PLACES],
  needs: [vehicleMovement],
  run: (context) =>
    presentStops(
      context.outputOf(vehicleMovement),
      context.period,
      placeFinder(context.parameter(KNOWN_PLACES)),
    ),
};

const placeClustering: Module<PlaceClusteringResult> = {
  key: 'place-clustering',
  engine: 'TYPESCRIPT',
  description: 'Groups the stops of the period into places.',
  parameters: [PLACE_RADIUS_METERS, MINIMUM_VISITS, KNOWN_PLACES],
  needs: [vehicleStops],
  run(context) {
    const placeAt = placeFinder(context.parameter(KNOWN_PLACES));
    const stops = context.outputOf(vehicleStops);
    const located = stops.filter(isPoint);
    const atKnown = [
      ...groupBy(
        located.filter((stop) => stop.place !== undefined),
        placeAt,
      ).values(),
    ];
    const elsewhere = clustersOf(
      located.filter((stop) => stop.place === undefined),
      context.parameter(PLACE_RADIUS_METERS) / 1000,
    ).filter((cluster) => cluster.length >= context.parameter(MINIMUM_VISITS));

    const places = [...atKnown, ...elsewhere]
      .map(placeOf)
      .sort((a, b) => b.visitCount - a.visitCount || b.dwellSeconds - a.dwellSeconds)
      .map((place, i) => ({ rank: i + 1, ...place }));
    const visits = sumOf(places, (place) => place.visitCount);
    context.count('places', places.length);
    return {
      totals: {
        places: places.length,
        stops: stops.length,
        visits,
        scatteredStops: located.length - visits,
        stopsWithoutPosition: stops.length - located.length,
      },
      places,
    };
  },
};

export const placeClusteringPlan: Plan<PlaceClusteringResult> = {
  key: 'telematics-poi-clustering-v1',
  aliases: [],
  description: 'The places where the fleet stops, with their visits and dwell time.',
  strategies: ['NONE', 'VEHICLE'],
  input: MOVEMENT_INPUT,
  modules: [...MOVEMENT_MODULES, vehicleStops, placeClustering],
  perVehicle: vehicleStops,
  result: (context) => context.outputOf(placeClustering),
  table: {
    columns: [
      'rank',
      'name',
      'country',
      'latitude',
      'longitude',
      'radiusMeters',
      'visitCount',
      'vehicleCount',
      'longStayCount',
      'loadVisitCount',
      'dwellSeconds',
      'medianDwellSeconds',
      'idleSeconds',
      'firstArrivalAt',
      'lastDepartureAt',
    ],
    rows: (result) => result.places,
  },
};

function placeOf(cluster: (VehicleStop & Point)[]): Omit<FleetPlace, 'rank'> {
  const stops = cluster.toSorted(
    (a, b) => compareText(a.startedAt, b.startedAt) || compareText(a.vehicleKey, b.vehicleKey),
  );
  const centre = centreOf(stops);
  const wholeSeconds = stops.map((stop) => stop.fullDurationSeconds ?? stop.durationSeconds);
  return {
    name: stops[0].place,
    ...centre,
    radiusMeters: Math.round(1000 * stops.reduce((km, stop) => Math.max(km, kmBetween(centre, stop)), 0)),
    country: stops.find((stop) => stop.country !== undefined)?.country,
    visitCount: stops.length,
    vehicleCount: new Set(stops.map((stop) => stop.vehicleKey)).size,
    longStayCount: wholeSeconds.filter((seconds) => seconds >= LONG_STAY_SECONDS).length,
    loadVisitCount: stops.filter((stop) => stop.loadOperations.length > 0).length,
    dwellSeconds: sumOf(stops, (stop) => stop.durationSeconds),
    medianDwellSeconds: median(wholeSeconds),
    idleSeconds: sumOf(stops, (stop) => stop.idleSeconds ?? 0),
    firstArrivalAt: stops[0].startedAt,
    lastDepartureAt: stops.map((stop) => stop.endedAt).reduce((a, b) => (a > b ? a : b)),
    visits: stops.map(
      ({ vehicleKey, startedAt, endedAt, durationSeconds, fullDurationSeconds, driverKeys }) => ({
        vehicleKey,
        startedAt,
        endedAt,
        durationSeconds,
        fullDurationSeconds,
        driverKeys,
      }),
    ),
  };
}
