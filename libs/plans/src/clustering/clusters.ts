import { groupBy } from '@trimodal/processing';
import { centreOf, neighbourFinder, type Point } from '../places/point';

const KM_PER_DEGREE = 111.2;

/**
 * Groups points into circles, the densest first. Linking neighbours instead, as DBSCAN does, would chain the
 * customers along a street into one place, and take quadratic time at a depot.
 */
export function clustersOf<T extends Point>(points: readonly T[], radiusKm: number): T[][] {
  const near = neighbourFinder(points);
  const free = new Set(points);
  const freeNear = (centre: Point): T[] => near(centre, radiusKm).filter((point) => free.has(point));
  const cellDegrees = radiusKm / KM_PER_DEGREE;
  const cells = groupBy(
    points,
    (it) => `${Math.round(it.latitude / cellDegrees)} ${Math.round(it.longitude / cellDegrees)}`,
  );

  const clusters: T[][] = [];
  for (const seed of [...cells.values()].sort((a, b) => b.length - a.length).flat()) {
    if (!free.has(seed)) continue;
    // The seed may lie at the rim of its place, so the circle is drawn again around what it caught.
    const caught = freeNear(seed);
    const centred = freeNear(centreOf(caught));
    const cluster = centred.includes(seed) ? centred : caught;
    for (const point of cluster) free.delete(point);
    clusters.push(cluster);
  }
  return clusters;
}
