import { storeEvents } from '../events/store-events';
import { lockTenant } from '../tables/sql';
import type { WorkerContext } from '../workers/context';
import { readFileEvents } from './file-records';

/** Makes a file's events the hub's own. Gives their number, or nothing where the file had been imported. */
export function importFile(
  { pool }: WorkerContext,
  { tenantKey, fileId }: { tenantKey: string; fileId: string },
): Promise<number | undefined> {
  return pool.transaction(async (sql) => {
    await lockTenant(sql, tenantKey, 'files', 'add');
    const marked = await sql.query(
      'UPDATE files SET imported_at = now() WHERE tenant_key = $1 AND file_id = $2 AND imported_at IS NULL RETURNING 1',
      [tenantKey, fileId],
    );
    if (marked.length === 0) return undefined;
    const arrivedAtMs = Date.now();
    const arrivals = (await readFileEvents(sql, tenantKey, fileId)).map((event) => ({ event, arrivedAtMs }));
    await storeEvents(sql, tenantKey, arrivals);
    return arrivals.length;
  });
}
