import { lockTenant, type Sql } from '../tables/sql';
import { type Arrival, BATCH_TABLE, batchValues } from './record-batch';
import { NamedSubjects } from './subjects';

/** Stores events in the caller's transaction. */
export async function storeEvents(sql: Sql, tenantKey: string, arrivals: readonly Arrival[]): Promise<void> {
  if (arrivals.length === 0) return;
  const subjects = new NamedSubjects();
  for (const { event } of arrivals) subjects.add(event);
  const values = batchValues(tenantKey, arrivals);

  await lockTenant(sql, tenantKey, 'records', 'add');
  await subjects.save(sql, tenantKey);
  await mergeRecords(sql, { tenantKey, table: BATCH_TABLE, values, imported: false });
}

type End = 'opening' | 'closing';

/** The higher revision wins, else the later arrival. Arrays compare so. */
const wins = (end: End): string =>
  `(excluded.${end}_version >= coalesce(stored.${end}_version, '{-1}') AND excluded.${end} IS NOT NULL)`;

const takeIfWinning = (end: End): string =>
  [end, `${end}_ms`, `${end}_version`]
    .map((column) => `${column} = CASE WHEN ${wins(end)} THEN excluded.${column} ELSE stored.${column} END`)
    .join(', ');

const version = (end: End): string =>
  `CASE WHEN ${end} IS NOT NULL THEN ARRAY[${end}_revision, ${end}_arrived_ms] END`;

/** Merges a table that is shaped like `BATCH_TABLE` into the stored records, end by end. */
export async function mergeRecords(
  sql: Sql,
  batch: { tenantKey: string; table: string; values: unknown[]; imported: boolean },
): Promise<void> {
  const { tenantKey, table, values, imported } = batch;
  const leads = `(${wins('opening')} OR stored.opening IS NULL)`;
  await sql.query(
    `INSERT INTO records AS stored (
       tenant_key, owner_key, record_id, source_family, event_domain, vehicle_key, imported, origin, row_id,
       opening, opening_ms, opening_version, closing, closing_ms, closing_version)
     SELECT $${values.length + 1}, owner_key, record_id, source_family, event_domain, vehicle_key, ${imported}, origin, row_id,
       opening, opening_ms, ${version('opening')}, closing, closing_ms, ${version('closing')}
     FROM ${table}
     ON CONFLICT (tenant_key, owner_key, record_id) DO UPDATE SET
       ${takeIfWinning('opening')}, ${takeIfWinning('closing')},
       event_domain = CASE WHEN ${leads} THEN excluded.event_domain ELSE stored.event_domain END,
       vehicle_key = CASE WHEN ${leads} THEN coalesce(excluded.vehicle_key, stored.vehicle_key)
                          ELSE coalesce(stored.vehicle_key, excluded.vehicle_key) END,
       imported = excluded.imported
     WHERE ${wins('opening')} OR ${wins('closing')}`,
    [...values, tenantKey],
  );
}
