import type { OnApplicationShutdown } from '@nestjs/common';
import type { Config } from '@trimodal/config';
import type { PoolClient, QueryConfig } from 'pg';
import { DataSource, type DataSourceOptions, type MigrationInterface } from 'typeorm';
import { DatabaseUnavailableError, isOutage } from './errors';
import { ConsumerTables1767225600000, migrate } from './migrate';
import { poolOptions } from './pool-options';
import { Session } from './session';

export interface DatabaseSchema {
  /** The PostgreSQL schema that the app owns. */
  name: string;
  entities: DataSourceOptions['entities'];
  /** TypeORM orders them by the timestamp that ends each class's name. Use one after 1767225600000. */
  migrations: (new () => MigrationInterface)[];
}

/**
 * An app's tables. It connects and migrates on first use, so an app starts while PostgreSQL is down. Every outage
 * is thrown as a `DatabaseUnavailableError`, which HTTP callers get as a 503.
 */
export class Database implements OnApplicationShutdown {
  private opening?: Promise<DataSource>;

  constructor(
    private readonly config: Pick<Config, 'database' | 'kafka'>,
    private readonly schema: DatabaseSchema,
  ) {}

  query<Row = unknown>(sql: string | QueryConfig, values?: unknown[]): Promise<Row[]> {
    return this.session((session) => session.query<Row>(sql, values));
  }

  /** One connection, outside a transaction. */
  async session<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const runner = (await this.open()).createQueryRunner();
    const client = (await runner.connect().catch(unavailable)) as PoolClient;
    try {
      return await work(new Session(runner.manager, client));
    } catch (error) {
      // TypeORM lets go of a connection that has broken.
      throw isOutage(error) || runner.isReleased ? new DatabaseUnavailableError(error) : error;
    } finally {
      await runner.release();
    }
  }

  transaction<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.session((session) => session.manager.transaction(() => work(session)));
  }

  /** For `Readiness.require`. */
  async check(): Promise<void> {
    await this.query('SELECT 1').catch((error: Error) => {
      throw error.cause instanceof Error ? error.cause : error;
    });
  }

  async onApplicationShutdown(): Promise<void> {
    const dataSource = await this.opening?.catch(() => undefined);
    await dataSource?.destroy();
  }

  private open(): Promise<DataSource> {
    return (this.opening ??= this.connect().catch((error: unknown) => {
      this.opening = undefined;
      return unavailable(error);
    }));
  }

  private async connect(): Promise<DataSource> {
    const { database, kafka } = this.config;
    const { name, entities, migrations } = this.schema;
    // A stalled replica loses its locks before it loses its partitions, so its successor never waits for long.
    const timeoutMs = Math.round(kafka.sessionTimeout * 0.8);
    const dataSource = await new DataSource({
      type: 'postgres',
      url: database.url,
      schema: name,
      entities,
      migrations: [ConsumerTables1767225600000, ...migrations],
      applicationName: `trimodal-${name}`,
      poolSize: database.poolSize,
      installExtensions: false,
      extra: poolOptions(name, timeoutMs),
    }).initialize();
    try {
      await migrate(dataSource, name);
      return dataSource;
    } catch (error) {
      await dataSource.destroy();
      throw error;
    }
  }
}

function unavailable(cause: unknown): never {
  throw new DatabaseUnavailableError(cause);
}
