import { pipeline } from 'node:stream/promises';
import type { PoolClient, QueryConfig } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { EntityManager } from 'typeorm';

/** One connection, on which the app's own schema is the search path. */
export class Session {
  constructor(
    /** TypeORM on this connection. */
    readonly manager: EntityManager,
    private readonly client: PoolClient,
  ) {}

  /** Give `sql` a `name` to have it prepared once per connection. `bigint` columns come back as text. */
  async query<Row = unknown>(sql: string | QueryConfig, values?: unknown[]): Promise<Row[]> {
    return (await this.client.query(sql, values)).rows as Row[];
  }

  /** Runs a `COPY … FROM STDIN` statement on rows that are already in its format. */
  async copy(
    statement: string,
    chunks: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
  ): Promise<void> {
    await pipeline(chunks, this.client.query(copyFrom(statement)));
  }
}
