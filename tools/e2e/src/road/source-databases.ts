import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '@trimodal/config';
import { ROOT } from '../kit/programs';

export interface SourceServer {
  /** The folder of its reference layouts. */
  dialect: 'postgresql' | 'mysql';
  url: string;
  query(sql: string): Promise<unknown>;
}

type Value = string | number | boolean | null;

export function layoutOf(dialect: SourceServer['dialect'], family: 'tachograph' | 'yellowfox'): string {
  return readFileSync(join(ROOT, 'schemas', 'sources', dialect, `${family}.sql`), 'utf8');
}

export function bothFamilies(tenantKey: string, url: string, more: Settings = {}): Settings[] {
  return ['TACHOGRAPH_DB', 'YELLOWFOX_DB'].map((sourceFamily) => ({ tenantKey, sourceFamily, url, ...more }));
}

/** An INSERT that both servers read, in a session whose zone is UTC. */
export function insert(table: string, rows: Record<string, Value | undefined>[]): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const literal = (value: Value | undefined): string =>
    value === undefined
      ? 'DEFAULT'
      : typeof value === 'string'
        ? `'${value.replace(/^(\d{4}-\d\d-\d\d)T(.*)Z$/, '$1 $2').replaceAll("'", "''")}'`
        : String(value);
  const values = rows.map((row) => `(${columns.map((name) => literal(row[name])).join(', ')})`);
  return `INSERT INTO ${table} (${columns.join(', ')}) VALUES ${values.join(', ')}`;
}
