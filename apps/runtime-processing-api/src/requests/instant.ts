import { readIsoTime } from '@trimodal/processing/iso-time';

export const AN_INSTANT = 'an ISO 8601 time with a zone, such as 2026-05-04T06:00:00Z';

/** Milliseconds since 1970. A time without a zone is none, because it would depend on where the hub runs. */
export function readInstant(value: unknown): number | undefined {
  return typeof value === 'string' && !value.includes(' ') ? readIsoTime(value) : undefined;
}

/** A period may also begin or end at a date, which is its midnight in UTC. */
export function readPeriodEdge(value: unknown): number | undefined {
  return readInstant(typeof value === 'string' && value.length === 10 ? `${value}T00:00Z` : value);
}
