import type { SourceDatabaseConfig } from '@trimodal/config';
import { types } from 'pg';
import type { DataSourceOptions } from 'typeorm';

const POOL_SIZE = 2;
const CONNECT_TIMEOUT_MS = 10_000;

/** What tells one kind of server from another. On each, a time without a zone is read as UTC. */
export interface Dialect {
  options: DataSourceOptions;
  /** Run on the connection before each query. */
  beforeReading: string[];
  time(at: Date): unknown;
  /** Gives up the driver's connection after a failed query, where all later ones would wait behind that. */
  abandon?(connection: unknown): void;
}

export function dialectOf(config: SourceDatabaseConfig): Dialect {
  const { protocol } = new URL(config.url);
  return protocol === 'mysql:'
    ? mySql(config)
    : protocol === 'mssql:'
      ? sqlServer(config)
      : postgreSql(config);
}

function postgreSql({ url, timeout }: SourceDatabaseConfig): Dialect {
  const readZoned = types.getTypeParser(types.builtins.TIMESTAMPTZ) as (text: string) => Date;
  const getTypeParser = (oid: number): unknown =>
    oid === Number(types.builtins.TIMESTAMP)
      ? (text: string) => readZoned(`${text}+00`)
      : types.getTypeParser(oid);
  return {
    options: {
      type: 'postgres',
      url,
      applicationName: 'trimodal-source',
      poolSize: POOL_SIZE,
      connectTimeoutMS: CONNECT_TIMEOUT_MS,
      installExtensions: false,
      extra: {
        types: { getTypeParser },
        keepAlive: true,
        query_timeout: timeout + CONNECT_TIMEOUT_MS,
      },
    },
    beforeReading: [
      `SET default_transaction_read_only = on; SET TimeZone = 'UTC'; SET statement_timeout = ${timeout}`,
    ],
    // The driver would spell a Date in the machine's own zone.
    time: (at) => at.toISOString(),
  };
}

function mySql({ url, timeout }: SourceDatabaseConfig): Dialect {
  return {
    options: {
      type: 'mysql',
      url,
      timezone: 'Z',
      poolSize: POOL_SIZE,
      connectTimeout: CONNECT_TIMEOUT_MS,
      maxQueryExecutionTime: timeout + CONNECT_TIMEOUT_MS,
      enableQueryTimeout: true,
      logger: 'debug',
      ssl: isOn(url, 'ssl') ? {} : undefined,
    },
    beforeReading: [
      // MariaDB runs the first comment, and MySQL the second. The driver's own timeout would leave the query running.
      `SET time_zone = '+00:00' /*M! , max_statement_time = ${timeout / 1000} */ /*!50708 , max_execution_time = ${timeout} */`,
      'SET TRANSACTION READ ONLY',
    ],
    time: (at) => at,
    abandon: (connection: { destroy(): void }) => connection.destroy(),
  };
}

/** SQL Server has no read-only transaction. There the query can only be a SELECT, and is rolled back besides. */
function sqlServer({ url, timeout }: SourceDatabaseConfig): Dialect {
  return {
    options: {
      type: 'mssql',
      url,
      pool: { max: POOL_SIZE },
      connectionTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: timeout,
      options: {
        useUTC: true,
        readOnlyIntent: true,
        encrypt: true,
        trustServerCertificate: isOn(url, 'trustServerCertificate'),
      },
    },
    beforeReading: [],
    time: (at) => at,
  };
}

function isOn(url: string, option: string): boolean {
  return new URL(url).searchParams.get(option) === 'true';
}
