import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { BatchStore } from '@trimodal/database';
import { KafkaClient } from '@trimodal/kafka';
import { hasReached, type Progress, sharingFreshRuns } from './catching-up';
import { PROJECTION_GROUP } from './projection.handler';

const FIRST_PAUSE_MS = 2;
const LONGEST_PAUSE_MS = 100;

/** Makes sure that whoever has a confirmation reads its effect, whichever replicas took and projected it. */
@Injectable()
export class Freshness {
  // A look that hangs must end too, or it would hold up all later ones.
  private readonly progress = sharingFreshRuns(() => this.inTime(() => this.look()));

  constructor(
    private readonly kafka: KafkaClient,
    private readonly batches: BatchStore,
    private readonly config: Config,
  ) {}

  /** Runs `read` once the projection holds all that the topic holds now. It never answers with less. */
  whenCurrent<T>(read: () => Promise<T>): Promise<T> {
    return this.inTime(async (tooLate) => {
      let progress = await this.progress();
      const target = progress.extents;
      for (let pauseMs = FIRST_PAUSE_MS; !hasReached(progress, target); pauseMs *= 2) {
        await sleep(Math.min(pauseMs, LONGEST_PAUSE_MS), undefined, { signal: tooLate });
        progress = await this.progress();
      }
      return read();
    });
  }

  private async look(): Promise<Progress> {
    const topic = this.config.topics.trainEvents.name;
    const positions = await this.batches.positions(this.kafka.groupName(PROJECTION_GROUP), topic);
    const extents = await this.kafka.offsets.extents(topic).catch((cause: unknown) => {
      throw new ServiceUnavailableException('Kafka is not available', { cause });
    });
    return { positions, extents };
  }

  private inTime<T>(work: (tooLate: AbortSignal) => Promise<T>): Promise<T> {
    const deadline = new AbortController();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new ServiceUnavailableException('The train status is not up to date yet. Try again'));
        deadline.abort();
      }, this.config.rail.answerTimeout);
      work(deadline.signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }
}
