import { Controller } from '@nestjs/common';
import { AisDecoder } from '@trimodal/ais';
import { Config } from '@trimodal/config';
import { BatchStore, Database, type Session } from '@trimodal/database';
import { type Batch, type IncomingRecord, partsOf, type Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import { type Entry, Outbox } from '../publishing/outbox';
import { DecoderStateRow } from '../storage/entities';
import { appendHistory, createDays, historyRow, MissingDays, requireDays } from '../storage/history';
import { splitTracks } from '../storage/stored-track';
import { lockTracks, TrackWrites } from '../storage/write-tracks';
import { decodeRecords, type Decoding } from './reception';
import { ReceptionTelemetry } from './reception-telemetry';
import { type Applied, applyReception } from './updates';

export const GROUP = 'ais-track-handler';

/** About 1,000 messages: enough to spread a transaction's cost, and few enough to hold locks briefly. */
const RECEPTION_BYTES = 64 * 1024;
/** Tracks that keep more recent messages than this make receptions smaller, so that they need no more memory. */
const ORDINARY_HISTORY = 40;
const SMALLEST_RECEPTION_BYTES = 2048;

type Stored = Entry<Applied>;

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
      // One partition's reception is merged while PostgreSQL writes another's.
      concurrency: 3,
      storedPosition: (partition) => this.batches.position(partition),
      assigned: ({ partitions }) => this.outbox.takeOver(partitions.map(({ partition }) => partition)),
      stopping: () => this.outbox.idle(),
    };
  }

  @OnBatch()
  async handle(batch: Batch): Promise<void> {
    const share = Math.min(1, ORDINARY_HISTORY / this.config.sea.publishedHistory);
    for (const part of partsOf(batch, Math.max(share * RECEPTION_BYTES, SMALLEST_RECEPTION_BYTES))) {
      const committed = await this.store(part);
      for (const { output } of committed) this.telemetry.stored(output.reception);
      await this.outbox.flushBehind(committed);
    }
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
    const { id, tracksBefore } = await this.outbox.add(session, reception.partition, { reception }, mmsis);
    const tracks = new TrackWrites();
    const history: string[] = [];
    const output = applyReception(
      reception,
      splitTracks(tracksBefore),
      (update, { state, waypoint }, receivedAt) => {
        history.push(historyRow(update, receivedAt, waypoint));
        if (update.isLast) tracks.add(state);
      },
    );
    await tracks.store(session, output, heardAtMs);
    await appendHistory(session, history);
    return { id, output };
  }
}
