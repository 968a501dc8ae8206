import { poolOptions } from '@trimodal/database/pool-options';
import { Pool, type PoolClient, type QueryConfig } from 'pg';
import { SCHEMA_NAME, type Sql } from '../tables/sql';

const LOCK_TIMEOUT_MS = 60_000;

/** A thread's own connections to the hub's database. The main thread has migrated it before any job starts. */
export class WorkerPool implements Sql {
  private readonly pool: Pool;

  constructor(connectionString: string) {
    this.pool = new Pool({
      connectionString,
      application_name: `trimodal-${SCHEMA_NAME}-worker`,
      max: 4,
      // Compiling a query takes longer than any of ours runs.
      ...poolOptions(SCHEMA_NAME, LOCK_TIMEOUT_MS, 'jit=off'),
    });
    // A connection that breaks fails its next query, and the pool replaces it.
    const ignore = (): void => undefined;
    this.pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  query<Row>(sql: string | QueryConfig, values?: unknown[]): Promise<Row[]> {
    return asSql(this.pool).query(sql, values);
  }

  /** One connection. If `work` fails it is closed, which also ends its transaction and drops its temporary tables. */
  async session<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      const result = await work(asSql(client));
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.session((sql) => committed(sql, work));
  }
}

/** A transaction inside a `session`. */
export async function committed<T>(sql: Sql, work: (sql: Sql) => Promise<T>): Promise<T> {
  await sql.query('BEGIN');
  const result = await work(sql);
  await sql.query('COMMIT');
  return result;
}

function asSql(client: Pool | PoolClient): Sql {
  return {
    query: async <Row>(sql: string | QueryConfig, values?: unknown[]) =>
      (await client.query(sql, values)).rows as Row[],
  };
}
