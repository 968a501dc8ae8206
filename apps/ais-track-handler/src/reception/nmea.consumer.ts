import { Controller } from '@nestjs/common';
import { AisDecoder } from '@trimodal/ais';
import { Config } from '@trimodal/config';
import { BatchStore, Database, type Session } from '@trimodal/database';
import type { Batch, IncomingRecord, Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import { type Added, Outbox } from '../publishing/outbox';
import { DecoderStateRow } from '../storage/entities';
import { appendHistory, createDays, MissingDays, requireDays } from '../storage/history';
import { lockTracks, writeTracks } from '../storage/write-tracks';
import { decodeRecords, type Decoding, type Reception } from './reception';
import { ReceptionTelemetry } from './reception-telemetry';
import { updatesOf } from './updates';

export const GROUP = 'ais-track-handler';

/** About 4,000 messages: enough to spread a transaction's cost, and few enough to hold locks briefly. */
const RECEPTION_BYTES = 256 * 1024;

type Stored = Added<{ reception: Reception }>;

@Controller()
export class NmeaConsumer implements BatchConsumer {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly batches: BatchStore,
    private readonly outbox: Outbox,
    private readonly telemetry: ReceptionTelemetry,
  ) {}

  subscription(): Subscription {
    return {
      group: GROUP,
      topics: [this.config.topics.nmea.name],
      maxBatchBytes: RECEPTION_BYTES,
      // One partition's reception is stored while another's is published.
      concurrency: 3,
      storedPosition: (partition) => this.batches.position(partition),
      assigned: ({ partitions }) => this.outbox.takeOver(partitions.map(({ partition }) => partition)),
    };
  }

  @OnBatch()
  async handle(batch: Batch): Promise<void> {
    const committed = await this.store(batch);
    for (const { content } of committed) this.telemetry.stored(content.reception);
    await this.outbox.flush(committed);
  }

  private async store(batch: Batch): Promise<Stored[]> {
    try {
      return await this.batches.store(batch, async (session, { records }) =>
        this.apply(session, await this.decode(session, batch, records)),
      );
    } catch (error) {
      if (!(error instanceof MissingDays)) throw error;
      await createDays(this.database, error.days);
      return this.store(batch);
    }
  }

  /** Goes on from the fragments that the partition's last transaction left, and leaves its own. */
  private async decode(
    { manager }: Session,
    { topic, partition }: Batch,
    records: IncomingRecord[],
  ): Promise<Decoding> {
    const before = await manager.findOneBy(DecoderStateRow, { topic, partition });
    const decoder = new AisDecoder(before?.state, { pack: true });
    const decoding = decodeRecords(decoder, records, {
      partition,
      timestamp: new Date().toISOString(),
      // JSON has no Infinity.
      publishedHistory: Math.min(this.config.sea.publishedHistory, Number.MAX_SAFE_INTEGER),
    });
    const state = decoder.state();
    if (state ?? before?.state)
      await manager.upsert(DecoderStateRow, { topic, partition, state }, ['topic', 'partition']);
    return decoding;
  }

  private async apply(session: Session, { reception, heardAtMs, days }: Decoding): Promise<Stored> {
    const mmsis = [...heardAtMs.keys()];
    await requireDays(session, [...days]);
    await lockTracks(session, mmsis);
    const entry = await this.outbox.add(session, reception.partition, { reception }, mmsis);
    const updates = [...updatesOf(reception, entry.tracksBefore)];
    const latest = new Map(updates.map((update) => [update.message.mmsi, update]));
    await writeTracks(session, [...latest.values()], heardAtMs);
    await appendHistory(session, updates);
    return entry;
  }
}
