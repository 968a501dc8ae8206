/** Longitude and latitude, as in GeoJSON. */
export type Waypoint = readonly [longitude: number, latitude: number];

export interface Route {
  /** At least two. Ships sail to the last, turn, and sail back. */
  waypoints: readonly Waypoint[];
  /** What ships give as their destination on the way back and on the way out: up to 20 capitals. */
  ports?: readonly [first: string, last: string];
  /** How far from the line ships may keep, in nautical miles. The default is 1. */
  halfWidthMiles?: number;
}

export interface Fix {
  longitude: number;
  latitude: number;
  /** Whole degrees. */
  course: number;
  outbound: boolean;
}

/** Open water in the North Sea, the Skagerrak and the Bay of Biscay. */
export const DEFAULT_ROUTES: readonly Route[] = [
  {
    ports: ['NLRTM', 'SEGOT'],
    halfWidthMiles: 3,
    waypoints: [
      [3.7, 52.1],
      [4.1, 53.2],
      [7.6, 57.1],
      [10.5, 57.9],
      [11.3, 57.7],
    ],
  },
  {
    ports: ['GBHUL', 'DEHAM'],
    halfWidthMiles: 3,
    waypoints: [
      [0.5, 53.55],
      [4.5, 53.9],
      [8.0, 54.0],
    ],
  },
  {
    ports: ['GBABD', 'NOSVG'],
    halfWidthMiles: 3,
    waypoints: [
      [-1.8, 57.15],
      [5.2, 58.9],
    ],
  },
  {
    ports: ['ESLCG', 'FRLEH'],
    halfWidthMiles: 3,
    waypoints: [
      [-8.5, 43.6],
      [-5.8, 48.7],
      [-2.5, 50.0],
      [-1.0, 49.95],
      [-0.2, 49.6],
    ],
  },
];

const RADIANS = Math.PI / 180;

interface Leg {
  from: Waypoint;
  eastDegrees: number;
  northDegrees: number;
  miles: number;
  course: number;
}

/** A route moved sideways, which one ship keeps to. */
export class Lane {
  readonly miles: number;
  private readonly legs: Leg[];

  /** `offset` is east and north, each from -1 to 1 of the route's half width. */
  constructor({ waypoints, halfWidthMiles = 1 }: Route, offset: readonly [number, number]) {
    const [east, north] = offset.map((share) => (share * halfWidthMiles) / Math.SQRT2 / 60);
    const points = waypoints.map(([lon, lat]): Waypoint => [
      lon + east / Math.cos(lat * RADIANS),
      lat + north,
    ]);
    this.legs = points
      .slice(1)
      .map((to, index) => legBetween(points[index], to))
      .filter(({ miles }) => miles > 0);
    this.miles = this.legs.reduce((sum, leg) => sum + leg.miles, 0);
    if (this.legs.length === 0) throw new RangeError('A route needs two different waypoints');
  }

  fixAfter(milesSailed: number): Fix {
    const intoRoundTrip = milesSailed % (2 * this.miles);
    const outbound = intoRoundTrip < this.miles;
    let left = outbound ? intoRoundTrip : 2 * this.miles - intoRoundTrip;
    let index = 0;
    while (index < this.legs.length - 1 && left > this.legs[index].miles) left -= this.legs[index++].miles;
    const { from, eastDegrees, northDegrees, miles, course } = this.legs[index];
    return {
      longitude: wrapped(from[0] + (eastDegrees * left) / miles),
      latitude: from[1] + (northDegrees * left) / miles,
      course: Math.round(course + (outbound ? 360 : 180)) % 360,
      outbound,
    };
  }
}

function legBetween(from: Waypoint, to: Waypoint): Leg {
  const eastDegrees = wrapped(to[0] - from[0]);
  const northDegrees = to[1] - from[1];
  const eastMiles = 60 * eastDegrees * Math.cos(((from[1] + to[1]) / 2) * RADIANS);
  const northMiles = 60 * northDegrees;
  const course = Math.atan2(eastMiles, northMiles) / RADIANS;
  return { from, eastDegrees, northDegrees, miles: Math.hypot(eastMiles, northMiles), course };
}

/** Into -180 to 180, so that a route may cross the antimeridian. */
function wrapped(degrees: number): number {
  return ((degrees + 540) % 360) - 180;
}
