import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Database, type Session } from '@trimodal/database';
import type { TrackLostAlert } from '@trimodal/events';
import { KafkaClient, type OutgoingRecord } from '@trimodal/kafka';
import type { Reception } from '../reception/reception';
import { updatesOf } from '../reception/updates';
import { OutboxRow } from '../storage/entities';
import { FORMAT, parseTracks, requireFormat, TRACK_AS_TEXT } from '../storage/stored-track';
import { type Applied, type Output, recordsOf } from './records';

/** A reception's records are a hundred times its size, so they are made and sent a part at a time. */
const BYTES_PER_SEND = 2_400_000;

/** Short enough to give up within the time for a shutdown. The entry stays, and is sent again. */
const SEND_TIMEOUT_MS = 20_000;

export type Content = { reception: Reception } | { lost: TrackLostAlert[] };

export interface Entry<Kind extends Output = Output> {
  id: string;
  output: Kind;
}

/** What has been committed to the database and must still reach Kafka. */
@Injectable()
export class Outbox {
  private partitions: number[] = [];
  private partitionCount = 1;
  private lastFlush = Promise.resolve();
  /** Entries that need not be read back. */
  private readonly inHand = new Map<string, Output>();

  constructor(
    private readonly database: Database,
    private readonly kafka: KafkaClient,
    private readonly config: Config,
  ) {}

  /** Takes over the entries of input partitions, and sends what their last owners left. */
  async takeOver(partitions: number[]): Promise<void> {
    this.partitionCount = (await this.kafka.offsets.extents(this.config.topics.nmea.name)).length;
    this.partitions = partitions;
    await this.flush();
  }

  owns(partition: number): boolean {
    return this.partitions.includes(partition);
  }

  /** Stores a reception with a copy of its tracks. They must be locked, so that ids follow their versions. */
  async addReception(session: Session, reception: Reception, mmsis: number[]): Promise<Entry<Applied>> {
    const { id, tracksBefore } = await insert(session, reception.partition, { reception }, mmsis);
    return { id, output: applied(reception, tracksBefore) };
  }

  async addLost(session: Session, partition: number, lost: TrackLostAlert[]): Promise<void> {
    await insert(session, partition, { lost }, []);
  }

  /**
   * Sends every entry of our partitions, oldest first and one flush at a time, so that a replica publishes a
   * track's versions in order. It asks the database, which also knows of a commit whose reply was lost.
   */
  flush(committed: Entry[] = []): Promise<void> {
    for (const { id, output } of committed) this.inHand.set(id, output);
    return (this.lastFlush = this.idle()
      .then(() => this.sendPending())
      .finally(() => committed.forEach(({ id }) => this.inHand.delete(id))));
  }

  /**
   * Starts a flush and waits only for the one before, so that the next reception is stored while this one is
   * published. It throws if that one failed. Any later flush makes up for a failure.
   */
  flushBehind(committed: Entry[]): Promise<void> {
    const before = this.lastFlush;
    this.flush(committed).catch(() => undefined);
    return before;
  }

  idle(): Promise<void> {
    return this.lastFlush.catch(() => undefined);
  }

  private async sendPending(): Promise<void> {
    // The remainder finds an owner for the entries of a partition that a recreated topic no longer has.
    const pending = await this.database.query<{ id: string }>(
      { name: 'pending entries', text: 'SELECT id FROM outbox WHERE partition % $1 = ANY($2) ORDER BY id' },
      [this.partitionCount, this.partitions],
    );
    for (const { id } of pending) {
      const output = this.inHand.get(id) ?? (await this.load(id));
      if (output) await this.send(output);
      // No need to wait for the disk: an entry that a crash brings back is only sent again.
      const text = `DELETE FROM outbox USING set_config('synchronous_commit', 'off', true) WHERE id = $1`;
      await this.database.query({ name: 'delete entry', text }, [id]);
    }
  }

  /** Undefined if the partition's last owner has just sent it. */
  private async load(id: string): Promise<Output | undefined> {
    const row = await this.database.session(({ manager }) => manager.findOneBy(OutboxRow, { id }));
    if (!row) return undefined;
    requireFormat(row.format);
    return 'lost' in row.content ? row.content : applied(row.content.reception, row.tracksBefore);
  }

  private async send(output: Output): Promise<void> {
    let records: OutgoingRecord[] = [];
    let bytes = 0;
    for (const record of recordsOf(output, this.config.topics)) {
      records.push(record);
      bytes += record.value.length;
      if (bytes < BYTES_PER_SEND) continue;
      await this.kafka.send(records, SEND_TIMEOUT_MS);
      [records, bytes] = [[], 0];
    }
    await this.kafka.send(records, SEND_TIMEOUT_MS);
  }
}

async function insert(
  session: Session,
  partition: number,
  content: Content,
  mmsis: number[],
): Promise<Pick<OutboxRow, 'id' | 'tracksBefore'>> {
  const text = `
    INSERT INTO outbox (partition, format, content, tracks_before)
    SELECT $1, ${FORMAT}, $2, concat('[', string_agg((SELECT ${TRACK_AS_TEXT} FROM tracks WHERE mmsi = wanted), ','), ']')
    FROM unnest($3::integer[]) AS wanted
    RETURNING id, tracks_before AS "tracksBefore"`;
  const [row] = await session.query<OutboxRow>(text, [partition, JSON.stringify(content), mmsis]);
  return row;
}

function applied(reception: Reception, tracksBefore: string): Applied {
  return { reception, updates: updatesOf(reception, parseTracks(tracksBefore)) };
}
