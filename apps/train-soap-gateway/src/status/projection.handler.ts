import { setTimeout as sleep } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { BatchStore } from '@trimodal/database';
import type { Batch, Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import type { Movement } from './movement';
import { readMovement } from './read-movement';
import { storeMovements } from './store-movements';

export const PROJECTION_GROUP = 'train-soap-gateway';

/** Lets a steady trickle of events gather, so that each does not cost a transaction of its own. */
const GATHER_MS = 20;

@Controller()
export class ProjectionHandler implements BatchConsumer {
  constructor(
    private readonly batches: BatchStore,
    private readonly config: Config,
  ) {}

  subscription(): Subscription | undefined {
    if (!this.config.rail.projection) return undefined;
    return {
      group: PROJECTION_GROUP,
      topics: [this.config.topics.trainEvents.name],
      storedPosition: (partition) => this.batches.position(partition),
      // Notifications share this thread, and wait while a batch is parsed.
      maxBatchBytes: 256 * 1024,
      concurrency: 6,
    };
  }

  @OnBatch()
  async handle(batch: Batch): Promise<void> {
    await this.batches.store(batch, (session, { records, reject }) => {
      const movements: Movement[] = [];
      for (const record of records) {
        const read = readMovement(String(record.value));
        if (read.kind === 'movement') movements.push(read.movement);
        else reject(record, `${read.reason}: ${read.detail}`);
      }
      return storeMovements(session, movements);
    });
    if (batch.lag === 0) await sleep(GATHER_MS);
  }
}
