import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Database, type Session } from '@trimodal/database';
import { KafkaClient, type OutgoingRecord } from '@trimodal/kafka';
import type { StoredTrack } from '../reception/updates';
import { OutboxRow } from '../storage/entities';
import { type Content, type Entry, recordsOf } from './records';

/** A reception's records can be a hundred times its size, so they are made and sent a part at a time. */
const BYTES_PER_SEND = 4_000_000;

/** Short enough to give up within the time for a shutdown. The entry stays, and is sent again. */
const SEND_TIMEOUT_MS = 20_000;

export interface Added<Kind extends Content = Content> extends Entry {
  id: string;
  content: Kind;
}

/** What has been committed to the database and must still reach Kafka. */
@Injectable()
export class Outbox {
  private partitions: number[] = [];
  private partitionCount = 1;
  private flushed: Promise<unknown> = Promise.resolve();
  /** Entries that need not be read back. */
  private readonly inHand = new Map<string, Entry>();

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

  /** Stores `content` with a copy of the tracks of `mmsis`. They must be locked, so that ids follow their versions. */
  async add<Kind extends Content>(
    session: Session,
    partition: number,
    content: Kind,
    mmsis: number[] = [],
  ): Promise<Added<Kind>> {
    const [{ id, tracks_before }] = await session.query<{ id: string; tracks_before: string }>(
      `INSERT INTO outbox (partition, content, tracks_before)
       SELECT $1, $2, concat('[', string_agg((SELECT data::text FROM tracks WHERE mmsi = wanted), ','), ']')
       FROM unnest($3::integer[]) AS wanted
       RETURNING id, tracks_before`,
      [partition, JSON.stringify(content), mmsis],
    );
    return { id, content, tracksBefore: JSON.parse(tracks_before) as StoredTrack[] };
  }

  /**
   * Sends every entry of our partitions, oldest first and one flush at a time, so that a replica publishes a
   * track's versions in order. It asks the database, which also knows of a commit whose reply was lost.
   */
  async flush(committed: Added[] = []): Promise<void> {
    for (const entry of committed) this.inHand.set(entry.id, entry);
    const flush = this.flushed.then(() => this.sendPending());
    this.flushed = flush.catch(() => undefined);
    try {
      await flush;
    } finally {
      for (const { id } of committed) this.inHand.delete(id);
    }
  }

  private async sendPending(): Promise<void> {
    // The remainder finds an owner for the entries of a partition that a recreated topic no longer has.
    const pending = await this.database.query<{ id: string }>(
      'SELECT id FROM outbox WHERE partition % $1 = ANY($2) ORDER BY id',
      [this.partitionCount, this.partitions],
    );
    for (const { id } of pending) {
      const entry = this.inHand.get(id) ?? (await this.load(id));
      if (entry) await this.send(entry);
      await this.database.session(({ manager }) => manager.delete(OutboxRow, { id }));
    }
  }

  /** Null if the partition's last owner has just sent it. */
  private load(id: string): Promise<Entry | null> {
    return this.database.session(({ manager }) => manager.findOneBy(OutboxRow, { id }));
  }

  private async send(entry: Entry): Promise<void> {
    let records: OutgoingRecord[] = [];
    let bytes = 0;
    for (const record of recordsOf(entry, this.config.topics)) {
      records.push(record);
      bytes += record.value.length;
      if (bytes < BYTES_PER_SEND) continue;
      await this.kafka.send(records, SEND_TIMEOUT_MS);
      [records, bytes] = [[], 0];
    }
    await this.kafka.send(records, SEND_TIMEOUT_MS);
  }
}
