import { listed, Refusal } from '../requests/refusal';
import type { Sql } from '../tables/sql';

/** Whether each was imported, by id. An id that the tenant has no session of is refused. */
export async function requireSessions(
  sql: Sql,
  tenantKey: string,
  sessionIds: readonly string[],
): Promise<Map<string, boolean>> {
  const rows = await sql.query<{ id: string; imported: boolean }>(
    `SELECT session_id AS id, imported_at IS NOT NULL AS imported
     FROM sessions WHERE tenant_key = $1 AND session_id = ANY ($2) AND complete`,
    [tenantKey, sessionIds],
  );
  const found = new Map(rows.map(({ id, imported }) => [id, imported]));
  const missing = sessionIds.filter((id) => !found.has(id));
  if (missing.length === 0) return found;

  const existing = await sql.query<{ id: string }>(
    'SELECT session_id AS id FROM sessions WHERE tenant_key = $1 AND complete ORDER BY created_at DESC LIMIT 11',
    [tenantKey],
  );
  throw new Refusal(
    404,
    `The tenant "${tenantKey}" has no file session ${listed(missing)}. Its sessions: ${listed(existing.map(({ id }) => id))}`,
  );
}
