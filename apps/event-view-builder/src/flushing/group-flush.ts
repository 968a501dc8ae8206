import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, ServiceUnavailableException } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { KafkaClient, readTopic } from '@trimodal/kafka';
import { Readiness } from '@trimodal/service';
import { Log } from '@trimodal/telemetry';
import { archivedTopics } from '../archive/archived-topics';
import { GROUP } from '../building/archive.consumer';
import { ViewBuilder } from '../building/view-builder';
import { Flusher, type FlushTarget } from './flusher';

/** A record of `views.flushes`. */
export interface FlushRequest {
  targets: FlushTarget[];
}

const POLL_MS = 100;
/** A request is repeated, for a replica that has joined or taken over since. */
const REPEAT_MS = 2000;
const GIVE_UP_MS = 10 * 60_000;

/** Has every replica flush. They hear of it through a topic that each of them reads whole. */
@Injectable()
export class GroupFlush implements OnApplicationBootstrap {
  constructor(
    private readonly config: Config,
    private readonly kafka: KafkaClient,
    private readonly builder: ViewBuilder,
    private readonly flusher: Flusher,
    private readonly readiness: Readiness,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    void this.listen();
  }

  /** Resolves once the group has committed the end offsets that the topics have now, and returns them. */
  async flushAll(): Promise<FlushTarget[]> {
    const startedAt = new Date();
    const topics = [...archivedTopics(this.config).keys()];
    const extents = (await Promise.all(topics.map((topic) => this.kafka.offsets.extents(topic)))).flat();
    const ends = extents.map(({ topic, partition, end }) => ({ topic, partition, nextOffset: end }));

    let askedAtMs = 0;
    for (
      let targets = await this.notReached(ends);
      targets.length > 0;
      targets = await this.notReached(targets)
    ) {
      this.giveUpIfHopeless(startedAt);
      if (Date.now() - askedAtMs > REPEAT_MS) {
        askedAtMs = Date.now();
        await this.ask(targets);
      }
      await sleep(POLL_MS);
    }
    return ends;
  }

  private giveUpIfHopeless(startedAt: Date): void {
    const { lastFlush } = this.builder;
    if (
      lastFlush?.outcome === 'failure' &&
      new Date(lastFlush.at) > startedAt &&
      this.builder.dirtyBuckets > 0
    ) {
      throw new ServiceUnavailableException(
        'An upload to S3 failed, so nothing was committed. The log has the cause',
      );
    }
    if (this.readiness.stopping.aborted || Date.now() - startedAt.getTime() > GIVE_UP_MS) {
      throw new ServiceUnavailableException('The group has not yet committed the end offsets. Ask again');
    }
  }

  private async ask(targets: FlushTarget[]): Promise<void> {
    this.flusher.aimAt(targets);
    if (targets.every((target) => this.builder.owns(target))) return;
    const request: FlushRequest = { targets };
    await this.kafka.send([{ topic: this.config.topics.viewFlushes.name, value: JSON.stringify(request) }]);
  }

  private async notReached(targets: FlushTarget[]): Promise<FlushTarget[]> {
    const behind: FlushTarget[] = [];
    for (const topic of new Set(targets.map((target) => target.topic))) {
      const reached = await this.kafka.offsets.progress(this.kafka.groupName(GROUP), topic);
      behind.push(
        ...targets.filter(
          (target) => target.topic === topic && reached[target.partition].next < target.nextOffset,
        ),
      );
    }
    return behind;
  }

  private async listen(): Promise<void> {
    const signal = this.readiness.stopping;
    while (!signal.aborted) {
      try {
        await this.kafka.prepare();
        await readTopic(this.kafka, { topic: this.config.topics.viewFlushes.name, signal }, ({ records }) => {
          for (const { value } of records) this.onRequest(String(value));
        });
      } catch {
        // Readiness already reports that Kafka is down.
        await sleep(REPEAT_MS);
      }
    }
  }

  private onRequest(json: string): void {
    try {
      const { targets } = JSON.parse(json) as FlushRequest;
      this.flusher.aimAt(
        targets.map(({ topic, partition, nextOffset }) => ({ topic, partition, nextOffset })),
      );
    } catch (err) {
      this.log.warn({ err }, 'Ignored a record that is no flush request');
    }
  }
}
