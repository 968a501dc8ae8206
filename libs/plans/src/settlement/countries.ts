import { DAY_MS, firstIndexWhere, type Span } from '@trimodal/processing';
import type { SupportEvidence } from '../evidence/evidence';
import { countryAt, isPoint, kmBetween, type Point } from '../places/point';

export interface Stay extends Span {
  country: string;
}

export const UNKNOWN_COUNTRY = 'UNKNOWN';

/** A position this close to the last one that was looked up is in the same country. */
const SAME_COUNTRY_KM = 1;

/** Divides all time by country. A driver is in a country from its first sign until the first sign of another. */
export function staysOf(evidence: readonly SupportEvidence[]): Stay[] {
  const crossings = evidence.filter((item) => item.eventDomain === 'BORDER_CROSSING');
  // A tachograph that records borders knows them better than the simplified map does.
  const recordsBorders = (atMs: number): boolean =>
    (crossings[firstIndexWhere(crossings, (it) => it.atMs >= atMs - DAY_MS)]?.atMs ?? Infinity) <=
    atMs + DAY_MS;

  const stays: Stay[] = [{ startMs: -Infinity, endMs: Infinity, country: UNKNOWN_COUNTRY }];
  let lookedUp: Point | undefined;
  for (const item of evidence) {
    let { country } = item;
    const last = stays[stays.length - 1];
    if (
      country === undefined &&
      isPoint(item) &&
      (last.country === UNKNOWN_COUNTRY || !recordsBorders(item.atMs))
    ) {
      if (lookedUp && kmBetween(lookedUp, item) < SAME_COUNTRY_KM) continue;
      country = countryAt((lookedUp = item));
    }
    if (country === undefined || country === last.country) continue;
    if (last.country === UNKNOWN_COUNTRY && item.eventDomain !== 'BORDER_CROSSING') last.country = country;
    else stays.push({ startMs: (last.endMs = item.atMs), endMs: Infinity, country });
  }
  return stays;
}
