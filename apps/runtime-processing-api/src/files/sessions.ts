import { randomUUID } from 'node:crypto';
import { BadRequestException, ConflictException, Injectable } from '@nestjs/common';
import { Database } from '@trimodal/database';
import { forgetUnusedAliases } from '../events/vehicle-aliases';
import { lockTenant } from '../tables/sql';
import { Workers } from '../workers/workers';
import { FILE_COLUMNS, fileInfoOf, type FileRow } from './file-info';
import { requireSessions } from './require-sessions';
import type { FileSession, RefusedFile, SessionImport, SessionList } from './responses';
import type { UploadedFile } from './uploaded-files';

const UNIQUE_VIOLATION = '23505';

interface SessionRow {
  id: string;
  created_at: Date;
  imported: boolean;
  refused: RefusedFile[];
  count: number;
}

const SESSIONS = `SELECT session_id AS id, created_at, imported_at IS NOT NULL AS imported, refused, (
    SELECT count(*)::integer FROM session_files f WHERE f.tenant_key = s.tenant_key AND f.session_id = s.session_id
  ) FROM sessions s WHERE tenant_key = $1 AND complete`;

/** Uploads. Sessions share the files that they have in common. */
@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
  ) {}

  /** The files arrive under a provisional id, so an upload that breaks off never blocks the id that it wanted. */
  async create(tenantKey: string, sessionId: string, files: AsyncIterable<UploadedFile>): Promise<void> {
    const provisionalId = randomUUID();
    await this.database.query('INSERT INTO sessions (tenant_key, session_id) VALUES ($1, $2)', [
      tenantKey,
      provisionalId,
    ]);
    try {
      const refused = await this.store(tenantKey, provisionalId, files);
      await this.database.query(
        'UPDATE sessions SET session_id = $3, refused = $4, complete = true WHERE tenant_key = $1 AND session_id = $2',
        [tenantKey, provisionalId, sessionId, JSON.stringify(refused)],
      );
    } catch (error) {
      // Where this fails too, housekeeping takes over.
      await this.delete(tenantKey, provisionalId).catch(() => undefined);
      if ((error as { code?: string }).code !== UNIQUE_VIOLATION) throw error;
      throw new ConflictException(`The tenant "${tenantKey}" already has the file session ${sessionId}`);
    }
  }

  async list(tenantKey: string): Promise<SessionList> {
    const rows = await this.database.query<SessionRow>(`${SESSIONS} ORDER BY created_at DESC`, [tenantKey]);
    return {
      sessions: rows.map(({ id, created_at, imported, count }) => ({
        sessionId: id,
        createdAt: created_at.toISOString(),
        imported,
        fileCount: count,
      })),
    };
  }

  async describe(tenantKey: string, sessionId: string): Promise<FileSession> {
    const rows = await this.database.query<FileRow & { name: string; already_held: boolean }>(
      `SELECT ${FILE_COLUMNS}, session_files.file_name AS name, already_held
       FROM session_files JOIN files USING (tenant_key, file_id)
       WHERE tenant_key = $1 AND session_id = $2 ORDER BY position`,
      [tenantKey, sessionId],
    );
    const [session] = await this.database.query<SessionRow>(`${SESSIONS} AND session_id = $2`, [
      tenantKey,
      sessionId,
    ]);
    if (!session) await requireSessions(this.database, tenantKey, [sessionId]);
    const files = rows.map((row) => ({
      ...fileInfoOf(tenantKey, row),
      fileName: row.name,
      alreadyHeld: row.already_held,
    }));
    const drivers = new Map(
      files.flatMap((file) => file.drivers).map((driver) => [driver.driverKey, driver]),
    );
    return {
      sessionId,
      createdAt: session.created_at.toISOString(),
      imported: session.imported,
      files,
      refusedFiles: session.refused,
      drivers: [...drivers.values()],
      vehicleKeys: [...new Set(files.flatMap((file) => file.vehicleKey ?? []))],
    };
  }

  /** File by file, so one that is cut short is completed by the next. */
  async import(tenantKey: string, sessionId: string): Promise<SessionImport> {
    const files = await this.database.query<{ fileId: string }>(
      'SELECT DISTINCT file_id AS "fileId" FROM session_files WHERE tenant_key = $1 AND session_id = $2',
      [tenantKey, sessionId],
    );
    const result = { sessionId, importedFiles: 0, importedEvents: 0 };
    const counts = this.workers.inTurn(files, ({ fileId }) =>
      this.workers.run('importFile', { tenantKey, fileId }),
    );
    for await (const events of counts) {
      if (events === undefined) continue;
      result.importedFiles++;
      result.importedEvents += events;
    }
    await this.database.query(
      'UPDATE sessions SET imported_at = coalesce(imported_at, now()) WHERE tenant_key = $1 AND session_id = $2',
      [tenantKey, sessionId],
    );
    await requireSessions(this.database, tenantKey, [sessionId]);
    return result;
  }

  /** Its files go with it, unless they were imported or another session has them. */
  delete(tenantKey: string, sessionId: string): Promise<void> {
    return this.database.transaction(async (sql) => {
      await lockTenant(sql, tenantKey, 'files', 'delete');
      await sql.query('DELETE FROM sessions WHERE tenant_key = $1 AND session_id = $2', [
        tenantKey,
        sessionId,
      ]);
      await sql.query(
        `DELETE FROM files WHERE tenant_key = $1 AND imported_at IS NULL
           AND NOT EXISTS (SELECT FROM session_files WHERE tenant_key = $1 AND file_id = files.file_id)`,
        [tenantKey],
      );
      await forgetUnusedAliases(sql, tenantKey);
    });
  }

  /** Those whose replica died while their files were arriving. */
  async deleteAbandoned(): Promise<void> {
    const abandoned = await this.database.query<{ tenant_key: string; session_id: string }>(
      "SELECT tenant_key, session_id FROM sessions WHERE NOT complete AND created_at < now() - interval '1 hour'",
    );
    for (const session of abandoned) await this.delete(session.tenant_key, session.session_id);
  }

  private async store(
    tenantKey: string,
    sessionId: string,
    files: AsyncIterable<UploadedFile>,
  ): Promise<RefusedFile[]> {
    const refused: RefusedFile[] = [];
    let count = 0;
    const outcomes = this.workers.inTurn(files, async (file) => {
      const position = count++;
      return 'reason' in file
        ? file
        : this.workers.run('storeFile', { tenantKey, sessionId, position, ...file });
    });
    for await (const refusal of outcomes) if (refusal) refused.push(refusal);
    if (count > refused.length) return refused;
    const message = count > 0 ? refused.map(({ reason }) => reason) : ['files must hold at least one file'];
    throw new BadRequestException({ message, refusedFiles: refused, error: 'Bad Request', statusCode: 400 });
  }
}
