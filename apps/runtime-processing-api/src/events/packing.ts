// Events are stored as JSON arrays, with the row id and the times apart. Most of a driver's records are alike in all
// else, so PostgreSQL sends that once for each group of them, and one JSON.parse reads the month: several times
// faster than the driver turns as many rows and columns into objects.
import type { Lifecycle, RuntimeEvent } from '@trimodal/events';
import { recordOf, type SourceRecord } from '../sources/source';
import { isIntervalDomain } from './read-event';

type Fields<Names extends readonly (keyof RuntimeEvent)[]> = {
  [Index in keyof Names]: NonNullable<RuntimeEvent[Names[Index]]>;
};

// Stored rows depend on these orders: add to the ends only.
const ORIGIN = ['provider', 'sourceFamily', 'sourceKind', 'extractionCode', 'driverKey'] as const;
const DETAILS = [
  'eventDomain',
  'eventType',
  'vehicleKey',
  'cardSlot',
  'revision',
  'attributes',
  'odometerKm',
  'latitude',
  'longitude',
  'country',
] as const;

type Origin = Fields<typeof ORIGIN>;
type Details = Fields<typeof DETAILS>;
/** An end that is missing is null, and a closing that is like its opening is 0. */
type Group = [
  Origin,
  opening: Details | null,
  closing: Details | null | 0,
  rowIds: string[],
  number[],
  number[],
];

function pack(event: RuntimeEvent, names: readonly (keyof RuntimeEvent)[]): string {
  const values = names.map((name) => event[name]);
  while (values.at(-1) === undefined) values.pop();
  return JSON.stringify(values);
}

/** What both ends of an interval share. */
export const packOrigin = (event: RuntimeEvent): string => pack(event, ORIGIN);
export const packRowId = (event: RuntimeEvent): string => JSON.stringify(event.sourceRowId);
export const packDetails = (event: RuntimeEvent): string => pack(event, DETAILS);

export const PACKED_COLUMNS = `origin, opening, CASE WHEN closing = opening THEN '0' ELSE closing END AS closing,
  row_id, opening_ms, closing_ms`;

/** The SQL that turns rows of `PACKED_COLUMNS` into their `count` and the `text` that `unpackRecords` reads. */
export function packed(rows: string): string {
  return `SELECT coalesce(sum(count), 0)::integer AS count, concat('[', string_agg(alike, ','), ']') AS text FROM (
    SELECT count(*), concat(
      '[', origin, ',', coalesce(opening, 'null'), ',', coalesce(closing, 'null'), ',[', string_agg(row_id, ','),
      '],[', string_agg(opening_ms::text, ','), '],[', string_agg(closing_ms::text, ','), ']]') AS alike
    FROM (${rows}) AS found GROUP BY origin, opening, closing
  ) AS groups`;
}

export function unpackRecords(text: string): SourceRecord[] {
  const records: SourceRecord[] = [];
  for (const [origin, opening, stated, rowIds, openingsMs, closingsMs] of JSON.parse(text) as Group[]) {
    const closing = stated === 0 ? opening : stated;
    const lifecycle = opening && isIntervalDomain(opening[0]) ? 'START' : 'SNAPSHOT';
    for (let index = 0; index < rowIds.length; index++) {
      const end = closing ? unpack(origin, rowIds[index], closing, 'END', closingsMs[index]) : undefined;
      records.push(
        opening
          ? recordOf(unpack(origin, rowIds[index], opening, lifecycle, openingsMs[index]), end)
          : recordOf(end!),
      );
    }
  }
  return records;
}

/** The fields come in the order of `toRuntimeEvent`, so that events of all sources have one shape. */
function unpack(
  origin: Origin,
  sourceRowId: string,
  details: Details,
  lifecycle: Lifecycle,
  occurredAtMs: number,
): RuntimeEvent {
  return {
    eventId: undefined,
    provider: origin[0],
    sourceFamily: origin[1],
    sourceKind: origin[2],
    extractionCode: origin[3],
    sourceRowId,
    revision: details[4] ?? undefined,
    eventDomain: details[0],
    eventType: details[1],
    lifecycle,
    occurredAtMs,
    driverKey: origin[4],
    driverEntityId: undefined,
    vehicleKey: details[2] ?? undefined,
    cardSlot: details[3] ?? undefined,
    latitude: details[7] ?? undefined,
    longitude: details[8] ?? undefined,
    odometerKm: details[6] ?? undefined,
    country: details[9],
    attributes: details[5] ?? undefined,
  };
}
