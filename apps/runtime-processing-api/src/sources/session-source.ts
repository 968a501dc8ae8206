import { LRUCache } from 'lru-cache';
import { readFileRecords } from '../files/file-records';
import { requireSessions } from '../files/require-sessions';
import type { SubjectType } from '../requests/keys';
import type { WorkerContext } from '../workers/context';
import { answers, type RecordQuery, type Source, type SourceRecord } from './source';

/** Some twenty full cards. Drivers share vehicles, so a unit's file is wanted again and again. */
const CACHED_RECORDS = 100_000;

const SUBJECTS_IN_SESSIONS = `FROM file_subjects JOIN session_files USING (tenant_key, file_id)
  WHERE tenant_key = $1 AND session_id = ANY ($2) AND subject_type = $3`;

/** The uploaded files of some sessions, decoded as they are needed. */
export class SessionSource implements Source {
  private readonly files = new LRUCache<string, SourceRecord[]>({
    maxSize: CACHED_RECORDS,
    sizeCalculation: (records) => records.length + 1,
    fetchMethod: (fileId) => readFileRecords(this.context.pool, this.tenantKey, fileId),
    ignoreFetchAbort: true,
  });

  constructor(
    private readonly context: WorkerContext,
    private readonly tenantKey: string,
    private readonly sessionIds: readonly string[],
  ) {}

  async keys(type: SubjectType): Promise<string[]> {
    const rows = await this.context.pool.query<{ key: string }>(
      `SELECT DISTINCT subject_key AS key ${SUBJECTS_IN_SESSIONS}`,
      [this.tenantKey, this.sessionIds, type],
    );
    return rows.map(({ key }) => key);
  }

  async load(query: RecordQuery): Promise<SourceRecord[]> {
    const found: SourceRecord[][] = [];
    for (const fileId of await this.filesNaming(query)) {
      found.push((await this.files.forceFetch(fileId)).filter((record) => answers(record, query)));
    }
    // A session that is deleted while an execution reads it must fail that, and not thin out its results.
    await requireSessions(this.context.pool, this.tenantKey, this.sessionIds);
    return found.flat();
  }

  private async filesNaming({ of, key, window }: RecordQuery): Promise<string[]> {
    const rows = await this.context.pool.query<{ fileId: string }>(
      `SELECT DISTINCT file_id AS "fileId" ${SUBJECTS_IN_SESSIONS}
         AND subject_key = $4 AND last_ms >= $5::float8 AND first_ms < $6::float8`,
      [this.tenantKey, this.sessionIds, of === 'driver' ? of : 'vehicle', key, window.startMs, window.endMs],
    );
    return rows.map(({ fileId }) => fileId);
  }
}
