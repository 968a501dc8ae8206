import type { Parameter } from '@trimodal/processing';
import { kmBetween, neighbourFinder, type Point } from './point';

export interface KnownPlace extends Point {
  name: string;
  radiusMeters?: number;
}

const DEFAULT_RADIUS_METERS = 300;
const MAX_RADIUS_METERS = 100_000;

export function placesParameter(name: string, description: string): Parameter<KnownPlace[]> {
  return {
    name,
    description,
    type: 'array',
    default: [],
    expected:
      'a list such as [{"name":"Depot","latitude":48.09,"longitude":11.63,"radiusMeters":300}], ' +
      `where the radius is optional and at most ${MAX_RADIUS_METERS}`,
    accepts: (value) => Array.isArray(value) && value.every(isKnownPlace),
  };
}

function isKnownPlace(value: unknown): boolean {
  const { name, latitude, longitude, radiusMeters, ...others } = Object(value) as Record<string, unknown>;
  const isWithin = (figure: unknown, min: number, max: number): boolean =>
    typeof figure === 'number' && figure >= min && figure <= max;
  return (
    typeof name === 'string' &&
    isWithin(latitude, -90, 90) &&
    isWithin(longitude, -180, 180) &&
    isWithin(radiusMeters ?? DEFAULT_RADIUS_METERS, 1, MAX_RADIUS_METERS) &&
    Object.keys(others).length === 0
  );
}

export const KNOWN_PLACES = placesParameter(
  'knownPlaces',
  'Depots and customers, by which places are named.',
);

export type PlaceFinder = (point: Point) => KnownPlace | undefined;

// All partitions of an execution share one list, and so one index.
const finders = new WeakMap<readonly KnownPlace[], PlaceFinder>();

/** Finds the nearest of the places within whose radius a point lies. */
export function placeFinder(places: readonly KnownPlace[]): PlaceFinder {
  let finder = finders.get(places);
  if (!finder) {
    const radiusKm = (place: KnownPlace): number => (place.radiusMeters ?? DEFAULT_RADIUS_METERS) / 1000;
    const reachKm = places.reduce((most, place) => Math.max(most, radiusKm(place)), 0);
    const near = neighbourFinder(places);
    finder = (point) => near(point, reachKm).find((place) => kmBetween(place, point) <= radiusKm(place));
    finders.set(places, finder);
  }
  return finder;
}
