const ISO_INSTANT = /^(\d{4}-\d\d-(\d\d))T\d\d:\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:?\d\d)$/i;

export const AN_INSTANT = 'an ISO 8601 time with a zone, such as 2026-05-04T06:00:00Z';

/** Milliseconds since 1970. A time without a zone is none, because it would depend on where the hub runs. */
export function readInstant(value: unknown): number | undefined {
  const [text, date, day] = (typeof value === 'string' && ISO_INSTANT.exec(value)) || [];
  if (text === undefined) return undefined;
  // Date.parse would take 30 February for a day in March.
  if (day > '28' && new Date(date).getUTCDate() !== Number(day)) return undefined;
  const ms = Date.parse(text);
  return Number.isNaN(ms) ? undefined : ms;
}

/** A period may also begin or end at a date, which is its midnight in UTC. */
export function readPeriodEdge(value: unknown): number | undefined {
  return readInstant(typeof value === 'string' && value.length === 10 ? `${value}T00:00Z` : value);
}
