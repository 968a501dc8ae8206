import type { SourceDatabaseConfig } from '@trimodal/config';
import type { DataSource, DataSourceOptions, SelectQueryBuilder } from 'typeorm';
import { Refusal } from '../../requests/refusal';
import { type Dialect, dialectOf } from './dialects';

const REFERENCE_QUERIES = {
  TACHOGRAPH_DB: 'SELECT * FROM tachograph_records',
  YELLOWFOX_DB: 'SELECT * FROM yellowfox_records',
};

export type Select = SelectQueryBuilder<object>;

const connections = new WeakMap<SourceDatabaseConfig, SourceConnection>();

/** A read-only connection to one of the operator's databases. It opens on first use, and again after a failure. */
export class SourceConnection {
  private readonly dialect: Dialect;
  private opening?: Promise<DataSource>;

  private constructor(readonly config: SourceDatabaseConfig) {
    this.dialect = dialectOf(config);
  }

  /** All executions of a thread share it. */
  static to(config: SourceDatabaseConfig): SourceConnection {
    if (!connections.has(config)) connections.set(config, new SourceConnection(config));
    return connections.get(config)!;
  }

  /** A time as a query's parameter. */
  time(ms: number): unknown {
    return this.dialect.time(new Date(ms));
  }

  /** Runs what `narrow` makes of the operator's query, in a transaction that is never committed. */
  async read<Row>(narrow: (rows: Select) => Select): Promise<Row[]> {
    try {
      const runner = (await this.open()).createQueryRunner();
      const connection: unknown = await runner.connect();
      try {
        for (const statement of this.dialect.beforeReading) await runner.query(statement);
        await runner.startTransaction();
        return await narrow(
          selectFrom(runner.manager.createQueryBuilder() as Select, this.config),
        ).getRawMany<Row>();
      } catch (error) {
        this.dialect.abandon?.(connection);
        throw error;
      } finally {
        await runner.rollbackTransaction().catch(() => undefined);
        await runner.release();
      }
    } catch (cause) {
      const { sourceFamily, tenantKey } = this.config;
      const reason = `The ${sourceFamily} database of the tenant "${tenantKey}" could not be read. The service's log says why`;
      throw new Refusal(502, reason, { cause });
    }
  }

  private open(): Promise<DataSource> {
    return (this.opening ??= connect(this.dialect.options).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }
}

function selectFrom(builder: Select, { query, sourceFamily }: SourceDatabaseConfig): Select {
  // The line break ends a comment that the query may close with.
  return builder.from(
    `(${(query ?? REFERENCE_QUERIES[sourceFamily]).trim().replace(/;$/, '')}\n)`,
    'source_rows',
  );
}

async function connect(options: DataSourceOptions): Promise<DataSource> {
  // A thread that never reads a source database is spared TypeORM's memory.
  const { DataSource } = await import('typeorm');
  return new DataSource(options).initialize();
}
