import { type RuntimeEvent, toRuntimeEvent } from '@trimodal/events';
import { groupBy } from '@trimodal/processing';
import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import { recordOf, type SourceRecord } from '../sources/source';
import type { Sql } from '../tables/sql';

/** The events of a stored file, without those of drivers who were erased. None where the file itself is gone. */
export async function readFileEvents(sql: Sql, tenantKey: string, fileId: string): Promise<RuntimeEvent[]> {
  const [file] = await sql.query<{ content: Buffer; drivers: string[] }>(
    `SELECT content, array(
       SELECT subject_key FROM file_subjects WHERE tenant_key = $1 AND file_id = $2 AND subject_type = 'driver'
     ) AS drivers FROM files WHERE tenant_key = $1 AND file_id = $2`,
    [tenantKey, fileId],
  );
  if (!file) return [];
  const drivers = new Set(file.drivers);
  return toEvents(decodeTachograph(file.content))
    .filter(({ driverKey }) => driverKey === undefined || drivers.has(driverKey))
    .map(toRuntimeEvent);
}

export async function readFileRecords(sql: Sql, tenantKey: string, fileId: string): Promise<SourceRecord[]> {
  const rows = groupBy(await readFileEvents(sql, tenantKey, fileId), (event) => event.sourceRowId);
  return [...rows.values()].map(([event, otherEnd]) => recordOf(event, otherEnd));
}
