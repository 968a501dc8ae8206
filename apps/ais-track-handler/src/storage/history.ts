// The table `messages` has a partition for each UTC day, named like `messages_2026_01_31`.
import type { Database, Session } from '@trimodal/database';
import type { Update } from '../reception/updates';
import type { Fix } from '../tracks/fix';

/** A transaction takes locks for each partition that it writes, and PostgreSQL has only so many. */
const MAX_DAYS_PER_TRANSACTION = 1500;

/** Asks the caller to leave its transaction, create the days and try again. */
export class MissingDays extends Error {
  constructor(readonly days: string[]) {
    super('The history has no partition yet for some days');
  }
}

export async function requireDays(session: Session, days: string[]): Promise<void> {
  // `BatchStore` answers a RangeError by halving the batch.
  if (days.length > MAX_DAYS_PER_TRANSACTION) {
    throw new RangeError(`its messages are from over ${MAX_DAYS_PER_TRANSACTION} different days`);
  }
  const missing = await missingAmong(session, days);
  if (missing.length > 0) throw new MissingDays(missing);
}

export async function createDays(database: Database, days: string[]): Promise<void> {
  for (const day of days) {
    await database.transaction(async (session) => {
      // This lock makes replicas take turns. Unlike that of `PARTITION OF`, it stops neither readers nor writers.
      await session.query('LOCK TABLE ONLY messages IN SHARE UPDATE EXCLUSIVE MODE');
      if ((await missingAmong(session, [day])).length === 0) return;
      await session.query(`
        CREATE TABLE ${tableOf(day)} (LIKE messages);
        ALTER TABLE messages ATTACH PARTITION ${tableOf(day)} FOR VALUES FROM ('${day}') TO (date '${day}' + 1)`);
    });
  }
}

/** Deletes the days that ended before `beforeMs`, and returns their tables' names. */
export async function dropDays(database: Database, beforeMs: number): Promise<string[]> {
  const expired = await database.query<{ relname: string }>(
    `SELECT relname FROM pg_inherits JOIN pg_class ON oid = inhrelid
     WHERE inhparent = 'messages'::regclass AND relname ~ '^messages(_\\d+){3}$' AND relname < $1`,
    [tableOf(new Date(Math.max(0, beforeMs)).toISOString().slice(0, 'YYYY-MM-DD'.length))],
  );
  for (const { relname } of expired) {
    // Writers queue behind this, so it gives way to a long reader such as a backup, and is tried again later.
    await database.transaction((session) =>
      session.query(`SET LOCAL lock_timeout = '2s'; DROP TABLE IF EXISTS ${relname}`),
    );
  }
  return expired.map(({ relname }) => relname);
}

export function historyRow(
  { mmsi, version, messageJson }: Update,
  receivedAt: string,
  waypoint?: Fix,
): string {
  const position = waypoint ? `${waypoint.latitude}\t${waypoint.longitude}` : '\\N\t\\N';
  // JSON holds no tab or line break, so only its backslashes mean something to COPY.
  return `${mmsi}\t${version}\t${receivedAt}\t${position}\t${messageJson.replaceAll('\\', '\\\\')}\n`;
}

export async function appendHistory(session: Session, rows: string[]): Promise<void> {
  await session.copy('COPY messages (mmsi, version, received_at, latitude, longitude, message) FROM STDIN', [
    rows.join(''),
  ]);
}

function tableOf(day: string): string {
  return `messages_${day.replaceAll('-', '_')}`;
}

async function missingAmong(session: Session, days: string[]): Promise<string[]> {
  const rows = await session.query<{ day: string }>(
    'SELECT day FROM unnest($1::text[], $2::text[]) AS wanted (day, name) WHERE to_regclass(name) IS NULL',
    [days, days.map(tableOf)],
  );
  return rows.map(({ day }) => day);
}
