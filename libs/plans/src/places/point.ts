import { iso1A2Code } from '@rapideditor/country-coder';
import { around, distance } from 'geokdbush';
import KDBush from 'kdbush';

export interface Point {
  latitude: number;
  longitude: number;
}

export function isPoint<T extends Partial<Point>>(value: T): value is T & Point {
  return value.latitude !== undefined && value.longitude !== undefined;
}

export function kmBetween(a: Point, b: Point): number {
  return distance(a.longitude, a.latitude, b.longitude, b.latitude);
}

/** The median of each coordinate, which a stray fix does not move. To about a metre. */
export function centreOf(points: readonly Point[]): Point {
  const middle = (name: keyof Point): number => Math.round(median(points.map((it) => it[name])) * 1e5) / 1e5;
  return { latitude: middle('latitude'), longitude: middle('longitude') };
}

/** Always one of the values, so that the middle of 179.9° and −179.9° is not 0°. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

/** ISO 3166-1 alpha-2. The borders are simplified, so a point close to one may get the neighbour. */
export function countryAt({ latitude, longitude }: Point): string | undefined {
  return iso1A2Code([longitude, latitude]) ?? undefined;
}

/** Finds those of the points that lie within a distance, the nearest first. */
export function neighbourFinder<T extends Point>(points: readonly T[]): (centre: Point, km: number) => T[] {
  const index = new KDBush(points.length);
  for (const { longitude, latitude } of points) index.add(longitude, latitude);
  index.finish();
  return ({ longitude, latitude }, km) =>
    around(index, longitude, latitude, Infinity, km).map((i) => points[i]);
}
