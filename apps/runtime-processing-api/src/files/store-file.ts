import { hash } from 'node:crypto';
import type { CanonicalEvent } from '@trimodal/events';
import {
  decodeTachograph,
  type DriverSummary,
  type FileSummary,
  summarize,
  toEvents,
  UnreadableFileError,
} from '@trimodal/tachograph';
import { VehicleAliases } from '../events/vehicle-aliases';
import type { SubjectType } from '../requests/keys';
import { lockTenant } from '../tables/sql';
import type { WorkerContext } from '../workers/context';
import type { RefusedFile } from './responses';

export interface FileUpload {
  tenantKey: string;
  sessionId: string;
  position: number;
  fileName: string;
  content: Uint8Array;
}

interface FileSubject {
  type: SubjectType;
  key: string;
  firstMs?: number;
  lastMs?: number;
  details?: DriverSummary;
}

/** Adds a download to a session. Anything else is handed back with the reason. */
export async function storeFile(
  context: WorkerContext,
  upload: FileUpload,
): Promise<RefusedFile | undefined> {
  const { fileName, content } = upload;
  try {
    const file = decodeTachograph(content, context.rootKeys);
    await store(context, upload, summarize(file), toEvents(file));
    return undefined;
  } catch (error) {
    if (error instanceof UnreadableFileError) return { fileName, reason: `${fileName} ${error.message}` };
    throw error;
  }
}

async function store(
  { pool }: WorkerContext,
  { tenantKey, sessionId, position, fileName, content }: FileUpload,
  summary: FileSummary,
  events: CanonicalEvent[],
): Promise<void> {
  const fileId = hash('sha256', content);
  // Names stand only in `file_subjects`, where erasing a driver finds them.
  const { drivers, ...facts } = summary;
  const ownerKey = facts.kind === 'card' ? drivers.at(0)?.driverKey : facts.vehicleKey;
  const aliases = new VehicleAliases();
  if (facts.vehicleKey) aliases.add(facts.vin, facts.vehicleKey, Date.parse(facts.downloadedAt ?? '') || 0);
  const subjects = subjectsOf(summary, events);

  await pool.transaction(async (sql) => {
    await lockTenant(sql, tenantKey, 'files', 'add');
    // Root keys may have come since the first upload, so the summary is renewed.
    const [{ isNew }] = await sql.query<{ isNew: boolean }>(
      `INSERT INTO files (tenant_key, file_id, file_name, kind, owner_key, summary, content)
       VALUES ($1, $2, $3, $4, $5, $6, $7)
       ON CONFLICT (tenant_key, file_id) DO UPDATE SET summary = excluded.summary RETURNING xmax = 0 AS "isNew"`,
      [tenantKey, fileId, fileName, facts.kind, ownerKey, JSON.stringify(facts), content],
    );
    if (isNew) {
      await sql.query(
        `INSERT INTO file_subjects SELECT $1, $2, *
         FROM json_to_recordset($3) AS named (type text, key text, "firstMs" bigint, "lastMs" bigint, details json)`,
        [tenantKey, fileId, JSON.stringify(subjects)],
      );
      await aliases.save(sql, tenantKey);
    }
    await sql.query('INSERT INTO session_files VALUES ($1, $2, $3, $4, $5, $6)', [
      tenantKey,
      sessionId,
      fileId,
      position,
      fileName,
      !isNew,
    ]);
  });
}

/** @param events in time order */
function subjectsOf({ drivers, vehicleKey }: FileSummary, events: CanonicalEvent[]): FileSubject[] {
  const subjects = new Map<string, FileSubject>();
  const subject = (type: SubjectType, key: string): FileSubject =>
    subjects.get(type + key) ?? subjects.set(type + key, { type, key }).get(type + key)!;
  const seen = (one: FileSubject, occurredAt: string): void => {
    one.lastMs = Date.parse(occurredAt);
    one.firstMs ??= one.lastMs;
  };
  for (const driver of drivers) subject('driver', driver.driverKey).details = driver;
  if (vehicleKey) subject('vehicle', vehicleKey);
  for (const event of events) {
    if (event.driverKey) seen(subject('driver', event.driverKey), event.occurredAt);
    if (event.vehicleKey) seen(subject('vehicle', event.vehicleKey), event.occurredAt);
  }
  return [...subjects.values()];
}
