import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { BatchStore, Database } from '@trimodal/database';
import { KafkaClient } from '@trimodal/kafka';
import { Readiness } from '@trimodal/service';
import { Log } from '@trimodal/telemetry';
import { Outbox } from '../publishing/outbox';
import { GROUP } from '../reception/nmea.consumer';
import { dropDays } from '../storage/history';
import { LOST_PER_TRANSACTION, markLost, storedUpToMs } from './lost-tracks';

/** The replica that has this input partition keeps house for all. Two at once would do no harm. */
const PARTITION = 0;
const ROUND_MS = 10_000;

/** The work that time brings, not input: lost tracks and old history. */
@Injectable()
export class Housekeeper implements OnApplicationBootstrap {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly batches: BatchStore,
    private readonly kafka: KafkaClient,
    private readonly outbox: Outbox,
    private readonly readiness: Readiness,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    void this.run(this.readiness.stopping);
  }

  private async run(signal: AbortSignal): Promise<void> {
    const pauseMs = Math.min(ROUND_MS, ...Object.values({ ...this.config.sea.lostAfter }));
    while (await sleep(pauseMs, true, { signal }).catch(() => false)) {
      try {
        // Sends what a failed flush left, even if no more input comes.
        await this.outbox.flush();
        if (!this.outbox.owns(PARTITION)) continue;
        await this.reportLostTracks();
        await this.expireHistory();
      } catch (err) {
        if (!signal.aborted) this.log.warn({ err }, 'Housekeeping failed; trying again later');
      }
    }
  }

  private async reportLostTracks(): Promise<void> {
    const topic = this.config.topics.nmea.name;
    const nowMs = Date.now();
    const extents = await this.kafka.offsets.extents(topic);
    const asOfMs = storedUpToMs(
      extents,
      await this.batches.positions(this.kafka.groupName(GROUP), topic),
      nowMs,
    );
    let count: number;
    do {
      count = await this.database.transaction(async (session) => {
        const lost = await markLost(session, this.config.sea.lostAfter, asOfMs);
        if (lost.length > 0) await this.outbox.add(session, PARTITION, { lost });
        return lost.length;
      });
      if (count > 0) await this.outbox.flush();
    } while (count === LOST_PER_TRANSACTION);
  }

  private async expireHistory(): Promise<void> {
    const { historyRetention } = this.config.sea;
    if (historyRetention === Infinity) return;
    const tables = await dropDays(this.database, Date.now() - historyRetention);
    if (tables.length > 0) this.log.info({ tables }, 'Deleted old history');
  }
}
