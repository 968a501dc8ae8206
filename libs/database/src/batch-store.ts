import { Injectable } from '@nestjs/common';
import type { Counter } from '@opentelemetry/api';
import {
  type Batch,
  type IncomingRecord,
  isUnseen,
  type Position,
  splitBatch,
  type TopicPartition,
} from '@trimodal/kafka';
import { Log, Telemetry } from '@trimodal/telemetry';
import { Database } from './database';
import { isInputsFault } from './errors';
import type { Session } from './session';

export interface Rejection {
  record: IncomingRecord;
  reason: string;
}

/** What one transaction is to store. */
export interface Unseen {
  /** Never empty. */
  records: IncomingRecord[];
  /** Keeps a record in `rejected_records`, in the same transaction. */
  reject: (record: IncomingRecord, reason: string) => void;
}

export type Writer<T> = (session: Session, unseen: Unseen) => Promise<T>;

interface PositionRow {
  next_offset: string;
  appended_at_ms: string;
}

/** Stores each Kafka record exactly once, by moving the consumer's position in the transaction that stores it. */
@Injectable()
export class BatchStore {
  private readonly rejected: Counter;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    { meter }: Telemetry,
  ) {
    this.rejected = meter.createCounter('trimodal.database.rejected_records', {
      description: 'Kafka records kept in the table rejected_records',
    });
    this.rejected.add(0);
  }

  /** For `Subscription.storedPosition`. */
  async position({
    group,
    topic,
    partition,
  }: TopicPartition & { group: string }): Promise<Position | undefined> {
    return (await this.positions(group, topic)).get(partition);
  }

  /** By partition. */
  async positions(group: string, topic: string): Promise<Map<number, Position>> {
    const rows = await this.database.query<PositionRow & { partition: number }>(
      'SELECT partition, next_offset, appended_at_ms FROM consumer_positions WHERE consumer_group = $1 AND topic = $2',
      [group, topic],
    );
    return new Map(rows.map((row) => [row.partition, toPosition(row)]));
  }

  /**
   * Gives `write` the records not yet stored, and returns what it returned for each transaction that committed.
   * That is usually one. But if the database or `write` chokes on a record, the batch is halved until that record
   * stands alone and is rejected, so `write` must change nothing outside its session.
   */
  async store<T>(batch: Batch, write: Writer<T>): Promise<T[]> {
    try {
      return await this.transact(batch, write);
    } catch (error) {
      const { records } = batch;
      if (!isInputsFault(error) || records.length === 0) throw error;
      if (records.length === 1) {
        const reason = `not storable: ${(error as Error).message}`;
        await this.transact(batch, (_session, { reject }) => Promise.resolve(reject(records[0], reason)));
        return [];
      }
      const [head, tail] = splitBatch(batch, records.length >> 1);
      return [...(await this.store(head, write)), ...(await this.store(tail, write))];
    }
  }

  private async transact<T>(batch: Batch, write: Writer<T>): Promise<T[]> {
    const { group, topic, partition, end } = batch;
    const rejections: Rejection[] = [];
    const results = await this.database.transaction(async (session) => {
      const stored = await advance(session, [group, topic, partition], end);
      const records = batch.records.filter((record) => isUnseen(record, stored));
      if (records.length === 0) return [];
      const result = await write(session, {
        records,
        reject: (record, reason) => rejections.push({ record, reason }),
      });
      if (rejections.length > 0) await keepRejected(session, batch, rejections);
      return [result];
    });
    if (rejections.length > 0) {
      this.rejected.add(rejections.length);
      const firstOffset = rejections[0].record.offset;
      this.log.warn(
        { topic, partition, count: rejections.length, firstOffset },
        'Kept records in rejected_records',
      );
    }
    return results;
  }
}

function toPosition(row: PositionRow): Position {
  return { nextOffset: Number(row.next_offset), appendedAtMs: Number(row.appended_at_ms) };
}

/** Locks the partition's position, moves it to `end` unless it is already further, and returns where it was. */
async function advance(session: Session, key: unknown[], end: Position): Promise<Position> {
  const [row] = await session.query<PositionRow>(
    {
      name: 'lock position',
      text: `INSERT INTO consumer_positions AS p VALUES ($1, $2, $3, 0, 0)
             ON CONFLICT (consumer_group, topic, partition) DO UPDATE SET next_offset = p.next_offset
             RETURNING next_offset, appended_at_ms`,
    },
    key,
  );
  const stored = toPosition(row);
  if (isUnseen({ offset: end.nextOffset - 1, appendedAtMs: end.appendedAtMs }, stored)) {
    await session.query(
      {
        name: 'move position',
        text: `UPDATE consumer_positions SET next_offset = $4, appended_at_ms = greatest(appended_at_ms, $5)
               WHERE consumer_group = $1 AND topic = $2 AND partition = $3`,
      },
      [...key, end.nextOffset, end.appendedAtMs],
    );
  }
  return stored;
}

async function keepRejected(
  session: Session,
  { topic, partition }: Batch,
  rejections: Rejection[],
): Promise<void> {
  await session.query(
    `INSERT INTO rejected_records
     SELECT $1, $2, "offset", to_timestamp(ms / 1000), key, value, reason
     FROM unnest($3::bigint[], $4::float8[], $5::bytea[], $6::bytea[], $7::text[]) AS r ("offset", ms, key, value, reason)
     ON CONFLICT DO NOTHING`,
    [
      topic,
      partition,
      rejections.map(({ record }) => record.offset),
      rejections.map(({ record }) => record.appendedAtMs),
      rejections.map(({ record }) => record.key),
      rejections.map(({ record }) => record.value),
      rejections.map(({ reason }) => reason.replaceAll('\0', '\\0')),
    ],
  );
}
