import { MINUTE_MS, type Span, widened } from '@trimodal/processing';
import type { PlaceFinder } from '../places/known-places';
import { centreOf, countryAt, type Point } from '../places/point';
import { during } from '../timeline/spans';
import type { Vehicle } from './modules';
import type { Location } from './result';

/** A fix from this far into the trip before or after still says roughly where the vehicle stood. */
const REACH_MS = 2 * MINUTE_MS;

/** Where the vehicle stood during a span, which may be an instant. */
function pointDuring({ telematics, tachograph }: Vehicle, span: Span): Point | undefined {
  for (const near of [span, widened(span, REACH_MS)]) {
    for (const device of [telematics, tachograph]) {
      const fixes = during(device.fixes, near);
      if (fixes.length > 0) return centreOf(fixes);
    }
  }
  return undefined;
}

export function locate(vehicle: Vehicle, span: Span, placeAt: PlaceFinder): Location {
  const point = pointDuring(vehicle, span);
  const stated = during(vehicle.evidence, span).find((item) => item.country !== undefined)?.country;
  return { ...point, country: stated ?? (point && countryAt(point)), place: point && placeAt(point)?.name };
}
