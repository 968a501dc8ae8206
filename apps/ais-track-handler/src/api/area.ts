/** As GeoJSON has it: `west` is greater than `east` in a box that spans the antimeridian. */
export interface Area {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** Reads `west,south,east,north`. Longitudes may run past 180, as those of a map that has been dragged do. */
export function readArea(text: string): Area | undefined {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  const [west, south, east, north] = numbers;
  if (numbers.length !== 4 || !numbers.every(Number.isFinite)) return undefined;
  if (south < -90 || south > north || north > 90) return undefined;
  return east - west >= 360
    ? { west: -180, south, east: 180, north }
    : { west: wrap(west), south, east: wrap(east), north };
}

export function contains({ west, south, east, north }: Area, latitude: number, longitude: number): boolean {
  const isBetween =
    west <= east ? longitude >= west && longitude <= east : longitude >= west || longitude <= east;
  return isBetween && latitude >= south && latitude <= north;
}

function wrap(longitude: number): number {
  return Math.abs(longitude) <= 180 ? longitude : longitude - 360 * Math.round(longitude / 360);
}
