import type { QueryConfig } from 'pg';

export const SCHEMA_NAME = 'road';

/** What the main thread's connections and those of the workers have in common. */
export interface Sql {
  query<Row = unknown>(sql: string | QueryConfig, values?: unknown[]): Promise<Row[]>;
}

/**
 * Holds a tenant's files or records until the transaction ends. Those who add share the lock, and whoever deletes
 * has it alone. Files are locked before records.
 */
export async function lockTenant(
  sql: Sql,
  tenantKey: string,
  what: 'files' | 'records',
  purpose: 'add' | 'delete',
): Promise<void> {
  const lock = purpose === 'add' ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock';
  await sql.query(`SELECT ${lock}(hashtextextended($1, 0))`, [`trimodal ${what} of ${tenantKey}`]);
}
