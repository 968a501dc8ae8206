import { EventEmitter, once } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Database, type Session } from '@trimodal/database';
import type { TrackLostAlert } from '@trimodal/events';
import { KafkaClient } from '@trimodal/kafka';
import type { Reception } from '../reception/reception';
import { applyReception } from '../reception/updates';
import { OutboxRow } from '../storage/entities';
import { FORMAT, requireFormat, splitTracks, TRACK_AS_LINE } from '../storage/stored-track';
import { Publisher } from './publisher';
import type { Output } from './records';

const ENTRIES_AT_ONCE = 8;

/** With fewer, storing and publishing would take turns instead of overlapping. */
const MAX_IN_HAND = 3;

/** Below the longest string that Node can make. Only a very long `sea.publishedHistory` comes near it. */
const MAX_TRACK_BYTES = 400_000_000;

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
  /** Shared by all who ask while one runs. With one each, a backlog would queue them faster than they end. */
  private nextFlush?: Promise<void>;
  private isFailing = false;
  /** Entries that need not be read back. */
  private readonly inHand = new Map<string, Output>();
  private readonly progress = new EventEmitter();
  private readonly publisher: Publisher;

  constructor(
    private readonly database: Database,
    private readonly kafka: KafkaClient,
    private readonly config: Config,
  ) {
    this.publisher = new Publisher(kafka, config.topics);
  }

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
  async add(
    session: Session,
    partition: number,
    content: Content,
    mmsis: number[] = [],
  ): Promise<Pick<OutboxRow, 'id' | 'tracksBefore'>> {
    const text = `
      INSERT INTO outbox (partition, format, content, tracks_before)
      SELECT $1, ${FORMAT}, $2, coalesce(string_agg((SELECT ${TRACK_AS_LINE} FROM tracks WHERE mmsi = wanted), E'\\n'), '')
      FROM unnest($3::integer[]) AS wanted
      RETURNING id, CASE WHEN octet_length(tracks_before) <= ${MAX_TRACK_BYTES} THEN tracks_before END AS "tracksBefore"`;
    const [row] = await session.query<OutboxRow>(text, [
      partition,
      JSON.stringify(content),
      `{${mmsis.join()}}`,
    ]);
    // `BatchStore` answers a RangeError by halving the batch.
    if (row.tracksBefore === null)
      throw new RangeError('its tracks hold too many messages: lower sea.publishedHistory');
    return row;
  }

  /**
   * Sends every entry of our partitions, oldest first and one flush at a time, so that a replica publishes a
   * track's versions in order. It asks the database, which also knows of a commit whose reply was lost.
   */
  flush(committed: Entry[] = []): Promise<void> {
    for (const { id, output } of committed) this.inHand.set(id, output);
    return (this.nextFlush ??= this.lastFlush = this.idle().then(() => this.runFlush()));
  }

  /**
   * Starts a flush, and waits only while too many entries are in hand, so that receptions are stored while earlier ones
   * are published. Any later flush makes up for a failure. Until one has, this waits for its own, and throws if that fails.
   */
  async flushBehind(committed: Entry[]): Promise<void> {
    const flush = this.flush(committed);
    flush.catch(() => undefined);
    while (this.inHand.size > MAX_IN_HAND) await once(this.progress, 'letGo');
    if (this.isFailing) await flush;
  }

  idle(): Promise<void> {
    return this.lastFlush.catch(() => undefined);
  }

  private async runFlush(): Promise<void> {
    this.nextFlush = undefined;
    const ids = [...this.inHand.keys()];
    try {
      await this.sendPending();
      this.isFailing = false;
    } catch (error) {
      this.isFailing = true;
      throw error;
    } finally {
      for (const id of ids) this.letGo(id);
    }
  }

  private letGo(id: string): void {
    if (this.inHand.delete(id)) this.progress.emit('letGo');
  }

  private async sendPending(): Promise<void> {
    // The remainder finds an owner for the entries of a partition that a recreated topic no longer has.
    const pending = await this.database.query<{ id: string }>(
      { name: 'pending entries', text: 'SELECT id FROM outbox WHERE partition % $1 = ANY($2) ORDER BY id' },
      [this.partitionCount, this.partitions],
    );
    // Small entries share a round trip.
    while (pending.length > 0) {
      const ids = pending.splice(0, ENTRIES_AT_ONCE).map(({ id }) => id);
      await this.publisher.publish(this.outputsOf(ids));
      // No need to wait for the disk: an entry that a crash brings back is only sent again.
      const text = `DELETE FROM outbox USING set_config('synchronous_commit', 'off', true) WHERE id = ANY($1)`;
      await this.database.query({ name: 'delete entries', text }, [ids]);
    }
  }

  private async *outputsOf(ids: string[]): AsyncGenerator<Output> {
    for (const id of ids) {
      const output = this.inHand.get(id) ?? (await this.load(id));
      if (output) yield output;
      this.letGo(id);
    }
  }

  /** Undefined if the partition's last owner has just sent it. */
  private async load(id: string): Promise<Output | undefined> {
    const row = await this.database.session(({ manager }) => manager.findOneBy(OutboxRow, { id }));
    if (!row) return undefined;
    requireFormat(row.format);
    return 'lost' in row.content
      ? row.content
      : applyReception(row.content.reception, splitTracks(row.tracksBefore));
  }
}
