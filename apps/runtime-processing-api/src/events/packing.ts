// Events are stored as JSON arrays. PostgreSQL then only joins texts, and one JSON.parse reads a driver's month,
// several times faster than the driver turns as many rows and columns into objects.
import type { RuntimeEvent } from '@trimodal/events';
import { recordOf, type SourceRecord } from '../sources/source';

type Fields<Names extends readonly (keyof RuntimeEvent)[]> = {
  [Index in keyof Names]: NonNullable<RuntimeEvent[Names[Index]]>;
};

// Stored rows depend on these orders: add to the ends only.
const IDENTITY = [
  'provider',
  'sourceFamily',
  'sourceKind',
  'extractionCode',
  'sourceRowId',
  'driverKey',
] as const;
const DETAILS = [
  'eventDomain',
  'eventType',
  'lifecycle',
  'occurredAtMs',
  'vehicleKey',
  'cardSlot',
  'revision',
  'attributes',
  'odometerKm',
  'latitude',
  'longitude',
  'country',
] as const;

type Identity = Fields<typeof IDENTITY>;
type Details = Fields<typeof DETAILS>;

function pack(event: RuntimeEvent, names: readonly (keyof RuntimeEvent)[]): string {
  const values = names.map((name) => event[name]);
  while (values.at(-1) === undefined) values.pop();
  return JSON.stringify(values);
}

/** What both ends of an interval share. */
export const packIdentity = (event: RuntimeEvent): string => pack(event, IDENTITY);
export const packDetails = (event: RuntimeEvent): string => pack(event, DETAILS);

/** The SQL for one row of `records` as `unpackRecords` reads it. */
export const PACKED_RECORD = `concat('[', concat_ws(',', identity, opening, closing), ']')`;

/** Reads packed records that commas separate. */
export function unpackRecords(text: string): SourceRecord[] {
  const rows = JSON.parse(`[${text}]`) as [Identity, Details, Details?][];
  return rows.map(([identity, one, other]) =>
    recordOf(unpack(identity, one), other && unpack(identity, other)),
  );
}

/** The fields come in the order of `toRuntimeEvent`, so that events of all sources have one shape. */
function unpack(identity: Identity, details: Details): RuntimeEvent {
  return {
    eventId: undefined,
    provider: identity[0],
    sourceFamily: identity[1],
    sourceKind: identity[2],
    extractionCode: identity[3],
    sourceRowId: identity[4],
    revision: details[6] ?? undefined,
    eventDomain: details[0],
    eventType: details[1],
    lifecycle: details[2],
    occurredAtMs: details[3],
    driverKey: identity[5],
    driverEntityId: undefined,
    vehicleKey: details[4] ?? undefined,
    cardSlot: details[5] ?? undefined,
    latitude: details[9] ?? undefined,
    longitude: details[10] ?? undefined,
    odometerKm: details[8] ?? undefined,
    country: details[11],
    attributes: details[7] ?? undefined,
  };
}
