import { withoutNation } from '@trimodal/events';
import { forgetUnnamedSubjects } from '../events/subjects';
import { lockTenant, type Sql } from '../tables/sql';
import type { Erasure } from './responses';

/** Deletes all that the hub's tables hold of a driver, in the caller's transaction. */
export async function eraseDriver(sql: Sql, tenantKey: string, driverKey: string): Promise<Erasure> {
  await lockTenant(sql, tenantKey, 'files', 'delete');
  await lockTenant(sql, tenantKey, 'records', 'delete');
  const deleting = async (from: string, weight = '1'): Promise<number> => {
    const [{ count }] = await sql.query<{ count: number }>(
      `WITH gone AS (DELETE FROM ${from} RETURNING ${weight} AS weight)
       SELECT coalesce(sum(weight), 0)::integer AS count FROM gone`,
      [tenantKey, driverKey],
    );
    return count;
  };
  const erasure = {
    driverKey,
    deletedEvents: await deleting(
      'records WHERE tenant_key = $1 AND owner_key = $2',
      'num_nonnulls(opening, closing)',
    ),
    deletedFiles: await deleting("files WHERE tenant_key = $1 AND kind = 'card' AND owner_key = $2"),
    keptUnitFiles: await deleting(
      "file_subjects WHERE tenant_key = $1 AND subject_type = 'driver' AND subject_key = $2",
    ),
    // A partition that is still pending may have been loaded already.
    deletedExecutions: await deleting(
      `executions e WHERE tenant_key = $1 AND (strpos(job::text || warnings::text, $2) > 0 OR EXISTS (
         SELECT FROM execution_partitions WHERE execution_id = e.execution_id AND (
           partition_key = $2 OR strpos(json, $2) > 0 OR strpos(notes::text, $2) > 0
           OR (status = 'PENDING' AND job #>> '{execution,partitioning,strategy}' <> 'DRIVER'))))`,
    ),
  };
  await sql.query(
    'DELETE FROM rejected_records WHERE position($1::bytea IN value) > 0 AND position($2::bytea IN value) > 0',
    [
      Buffer.from(JSON.stringify(tenantKey)),
      Buffer.from(`:${withoutNation(driverKey)}${withoutNation(driverKey).length < 14 ? '"' : ''}`),
    ],
  );
  await forgetUnnamedSubjects(sql, tenantKey);
  return erasure;
}
