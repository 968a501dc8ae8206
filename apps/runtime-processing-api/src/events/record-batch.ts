import type { RuntimeEvent } from '@trimodal/events';
import { ownerKeyOf, recordIdOf } from './identity';
import { packDetails, packOrigin, packRowId } from './packing';

/** An event, and when it reached the hub. */
export interface Arrival {
  event: RuntimeEvent;
  arrivedAtMs: number;
}

interface Row {
  recordId: string;
  /** The START or the SNAPSHOT, or else the END. */
  leader: RuntimeEvent;
  opening?: Arrival;
  closing?: Arrival;
}

function endColumns(end: 'opening' | 'closing'): Column[] {
  return [
    [end, 'text', ({ [end]: one }) => one && packDetails(one.event)],
    [`${end}_ms`, 'bigint', ({ [end]: one }) => one?.event.occurredAtMs],
    [`${end}_revision`, 'bigint', ({ [end]: one }) => one && (one.event.revision ?? 0)],
    [`${end}_arrived_ms`, 'bigint', ({ [end]: one }) => one?.arrivedAtMs],
  ];
}

type Column = [name: string, type: string, valueOf: (row: Row) => string | number | undefined];

const COLUMNS: Column[] = [
  ['owner_key', 'text', ({ leader }) => ownerKeyOf(leader)],
  ['record_id', 'uuid', ({ recordId }) => recordId],
  ['source_family', 'text', ({ leader }) => leader.sourceFamily],
  ['event_domain', 'text', ({ leader }) => leader.eventDomain],
  ['vehicle_key', 'text', ({ leader, closing }) => leader.vehicleKey ?? closing?.event.vehicleKey],
  ['origin', 'text', ({ leader }) => packOrigin(leader)],
  ['row_id', 'text', ({ leader }) => packRowId(leader)],
  ...endColumns('opening'),
  ...endColumns('closing'),
];

/** A table of records, from the parameters that `batchValues` gives. No value holds a line break. */
export const BATCH_TABLE = `unnest(${COLUMNS.map(([, type], index) => `string_to_array($${index + 1}, E'\\n', '')::${type}[]`).join(', ')})
  AS batch (${COLUMNS.map(([name]) => name).join(', ')})`;

export function batchValues(tenantKey: string, arrivals: readonly Arrival[]): string[] {
  const rows = rowsOf(tenantKey, arrivals);
  return COLUMNS.map(([, , valueOf]) => rows.map(valueOf).join('\n'));
}

/** Each record once, with the winning version of either end. */
function rowsOf(tenantKey: string, arrivals: readonly Arrival[]): Row[] {
  const rows = new Map<string, Row>();
  for (const arrival of arrivals) {
    const recordId = recordIdOf(tenantKey, arrival.event);
    const row = rows.get(recordId) ?? { recordId, leader: arrival.event };
    const end = arrival.event.lifecycle === 'END' ? 'closing' : 'opening';
    const rival = row[end];
    if (!rival || beats(arrival, rival)) row[end] = arrival;
    row.leader = row.opening?.event ?? row.closing!.event;
    rows.set(recordId, row);
  }
  return [...rows.values()];
}

function beats(later: Arrival, earlier: Arrival): boolean {
  const lead = (later.event.revision ?? 0) - (earlier.event.revision ?? 0);
  return (lead || later.arrivedAtMs - earlier.arrivedAtMs) >= 0;
}
