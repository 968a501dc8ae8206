import type { Track } from '@trimodal/events';

/** Longitude, then latitude. */
export type Coordinates = [number, number];

export interface Point {
  type: 'Point';
  coordinates: Coordinates;
}

export type PathGeometry =
  | Point
  | { type: 'LineString'; coordinates: Coordinates[] }
  | { type: 'MultiLineString'; coordinates: Coordinates[][] };

/** What a map needs of a track. What is not known is left out. */
export interface MapProperties extends Pick<Track, 'mmsi' | 'version' | 'kind' | 'lastSeen'> {
  shipName?: string;
  shipType?: number;
  navigationStatus?: number;
  speedOverGround?: number;
  courseOverGround?: number;
  heading?: number;
}

export interface TrackFeature {
  type: 'Feature';
  /** The MMSI. */
  id: number;
  /** Null for a track without a position. */
  geometry: Point | null;
  properties: MapProperties;
}

export interface PathFeature {
  type: 'Feature';
  id: number;
  /** A path that crosses the antimeridian is cut there. Null if there is no position in the period. */
  geometry: PathGeometry | null;
  properties: {
    mmsi: number;
    /** When each position was received, nested as the lines of a `MultiLineString` are. */
    times: string[] | string[][];
    /** The period holds older positions than these. */
    truncated: boolean;
  };
}

export type Mappable = Pick<Track, keyof MapProperties | 'latitude' | 'longitude'>;

export function trackFeature(track: Mappable): TrackFeature {
  const { mmsi, latitude, longitude } = track;
  return {
    type: 'Feature',
    id: mmsi,
    geometry:
      latitude === null || longitude === null ? null : { type: 'Point', coordinates: [longitude, latitude] },
    properties: {
      mmsi,
      version: track.version,
      kind: track.kind,
      lastSeen: track.lastSeen,
      shipName: track.shipName ?? undefined,
      shipType: track.shipType ?? undefined,
      navigationStatus: track.navigationStatus ?? undefined,
      speedOverGround: track.speedOverGround ?? undefined,
      courseOverGround: track.courseOverGround ?? undefined,
      heading: track.heading ?? undefined,
    },
  };
}

export interface Waypoint {
  latitude: number;
  longitude: number;
  receivedAt: Date;
}

export function pathFeature(mmsi: number, waypoints: Waypoint[], truncated: boolean): PathFeature {
  const lines = cutAtAntimeridian(waypoints);
  const coordinates = lines.map((line) =>
    line.map(({ longitude, latitude }): Coordinates => [longitude, latitude]),
  );
  const times = lines.map((line) => line.map(({ receivedAt }) => receivedAt.toISOString()));
  return {
    type: 'Feature',
    id: mmsi,
    geometry: geometryOf(coordinates),
    properties: { mmsi, times: lines.length > 1 ? times : times[0], truncated },
  };
}

function geometryOf(lines: Coordinates[][]): PathGeometry | null {
  if (lines.length > 1) return { type: 'MultiLineString', coordinates: lines };
  const [line] = lines;
  if (line.length > 1) return { type: 'LineString', coordinates: line };
  return line.length === 1 ? { type: 'Point', coordinates: line[0] } : null;
}

/** RFC 7946, 3.1.9: uncut, a step over the antimeridian would be drawn all around the world. */
function cutAtAntimeridian(waypoints: Waypoint[]): Waypoint[][] {
  const lines: Waypoint[][] = [[]];
  waypoints.forEach((to, index) => {
    const from = waypoints[index - 1] ?? to;
    const degreesAcross = 360 - Math.abs(to.longitude - from.longitude);
    if (degreesAcross < 180) {
      const edge = Math.sign(from.longitude) * 180;
      const share = Math.abs(edge - from.longitude) / (degreesAcross || 1);
      const between = (a: number, b: number): number => a + share * (b - a);
      const latitude = between(from.latitude, to.latitude);
      const receivedAt = new Date(between(from.receivedAt.getTime(), to.receivedAt.getTime()));
      lines.at(-1)!.push({ longitude: edge, latitude, receivedAt });
      lines.push([{ longitude: -edge, latitude, receivedAt }]);
    }
    lines.at(-1)!.push(to);
  });
  return lines;
}
