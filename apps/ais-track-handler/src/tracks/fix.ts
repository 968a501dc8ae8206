import type { StationKind } from '@trimodal/events';
import { HOUR_MS } from '@trimodal/processing/time';

export interface Fix {
  latitude: number;
  longitude: number;
  atMs: number;
}

/** A little above the most that each kind's report can state. */
const MAX_SHIP_KNOTS = 110;
const MAX_AIRCRAFT_KNOTS = 1100;

/** Receivers' clocks differ, a log may have no times at all, and type 27 is coarse. */
const SLACK_NAUTICAL_MILES = 2;

const EARTH_RADIUS_NAUTICAL_MILES = 3440;
const RADIANS = Math.PI / 180;

export function isReachable(from: Fix, to: Fix, kind: StationKind): boolean {
  const knots = kind === 'SAR_AIRCRAFT' ? MAX_AIRCRAFT_KNOTS : MAX_SHIP_KNOTS;
  return nauticalMiles(from, to) <= SLACK_NAUTICAL_MILES + (knots * Math.abs(to.atMs - from.atMs)) / HOUR_MS;
}

/** The haversine formula, to which the antimeridian is nothing special. */
function nauticalMiles(a: Fix, b: Fix): number {
  const haversine = (degrees: number): number => Math.sin((degrees * RADIANS) / 2) ** 2;
  const parallels = Math.cos(a.latitude * RADIANS) * Math.cos(b.latitude * RADIANS);
  const angle = haversine(b.latitude - a.latitude) + parallels * haversine(b.longitude - a.longitude);
  return 2 * EARTH_RADIUS_NAUTICAL_MILES * Math.asin(Math.sqrt(Math.min(1, angle)));
}
