import type { DatabaseFamily } from '@trimodal/config';
import { EVENT_DOMAINS } from '@trimodal/events';
import type { Span } from '@trimodal/processing';
import { BATCH_TABLE, batchValues } from '../events/record-batch';
import { mergeRecords } from '../events/store-events';
import { forgetUnnamedSubjects, NamedSubjects } from '../events/subjects';
import { lockTenant, type Sql } from '../tables/sql';
import type { WorkerContext } from '../workers/context';
import { committed } from '../workers/worker-pool';
import { eventsOf, type Source } from './source';
import { Sources } from './sources';

export interface SourceImport {
  tenantKey: string;
  sourceFamily: DatabaseFamily;
  period: Span;
}

export interface ImportResult {
  /** The events that the source holds for the period. */
  importedEvents: number;
  /** The events of earlier imports that the source no longer holds. */
  deletedEvents: number;
  warnings: string[];
}

/** The source is first copied to a temporary table, so that the hub's copy changes in one short step, or not at all. */
export function importSource(context: WorkerContext, request: SourceImport): Promise<ImportResult> {
  const { tenantKey, sourceFamily, period } = request;
  const sources = new Sources(
    context,
    { tenantKey, hubFamilies: [], sessionIds: [], databases: [sourceFamily] },
    period,
  );
  return context.pool.session(async (sql) => {
    await sql.query(
      `CREATE TEMPORARY TABLE staged AS SELECT * FROM ${BATCH_TABLE}`,
      batchValues(tenantKey, []),
    );
    const { subjects, importedEvents } = await stage(sql, sources, request);
    const deletedEvents = await committed(sql, () => replaceWithStaged(sql, subjects, request));
    await sql.query('DROP TABLE staged');
    return { importedEvents, deletedEvents, warnings: sources.warnings.list() };
  });
}

async function stage(
  sql: Sql,
  source: Source,
  { tenantKey, period }: SourceImport,
): Promise<{ subjects: NamedSubjects; importedEvents: number }> {
  const arrivedAtMs = Date.now();
  const subjects = new NamedSubjects();
  let importedEvents = 0;
  for (const whose of ['driver', 'vehicleOnly'] as const) {
    for (const key of await source.keys(whose === 'driver' ? whose : 'vehicle', period)) {
      const events = eventsOf(await source.load({ of: whose, key, window: period, domains: EVENT_DOMAINS }));
      for (const event of events) subjects.add(event);
      importedEvents += events.length;
      const arrivals = events.map((event) => ({ event, arrivedAtMs }));
      await sql.query(`INSERT INTO staged SELECT * FROM ${BATCH_TABLE}`, batchValues(tenantKey, arrivals));
    }
  }
  await sql.query('ANALYZE staged');
  return { subjects, importedEvents };
}

/** Events that were sent to the hub are no copy of the source, so they stay. Returns how many events are gone. */
async function replaceWithStaged(sql: Sql, subjects: NamedSubjects, request: SourceImport): Promise<number> {
  const { tenantKey, sourceFamily, period } = request;
  await lockTenant(sql, tenantKey, 'records', 'delete');
  const [{ gone }] = await sql.query<{ gone: number }>(
    `WITH deleted AS (
       DELETE FROM records WHERE tenant_key = $1 AND source_family = $2 AND imported AND last_ms >= $3 AND first_ms < $4
       RETURNING record_id, num_nonnulls(opening, closing) AS events
     )
     SELECT coalesce(sum(events), 0)::integer AS gone FROM deleted
     WHERE NOT EXISTS (SELECT FROM staged WHERE record_id = deleted.record_id)`,
    [tenantKey, sourceFamily, period.startMs, period.endMs],
  );
  // A record that has moved into the period goes too, or an end that it has lost would stay.
  await sql.query(
    `DELETE FROM records USING staged
     WHERE tenant_key = $1 AND records.owner_key = staged.owner_key AND records.record_id = staged.record_id AND imported`,
    [tenantKey],
  );
  await subjects.save(sql, tenantKey);
  await mergeRecords(sql, { tenantKey, table: 'staged', values: [], imported: true });
  if (gone > 0) await forgetUnnamedSubjects(sql, tenantKey);
  return gone;
}
