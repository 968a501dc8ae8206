import type { PoolConfig } from 'pg';

/** For every pool on the hub's database. It is apart from the index so that a worker thread loads no Nest or TypeORM. */
export function poolOptions(schema: string, lockTimeoutMs: number, ...settings: string[]): PoolConfig {
  return {
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 60_000,
    lock_timeout: lockTimeoutMs,
    idle_in_transaction_session_timeout: lockTimeoutMs,
    options: [`search_path=${schema}`, 'TimeZone=UTC', ...settings]
      .map((setting) => `-c ${setting}`)
      .join(' '),
  };
}
