import { setTimeout as sleep } from 'node:timers/promises';
import type { Admin } from 'kafkajs';
import { KafkaUnavailableError, type Renewing } from './connection';
import type { LoosePosition, TopicPartition } from './records';

const RETRY_FOR_MS = 3000;

export interface Extent extends TopicPartition {
  /** The oldest offset still held. */
  start: number;
  /** The offset that the next record will get. */
  end: number;
}

/** Questions about where topics and groups stand. */
export class Offsets {
  constructor(private readonly admin: Renewing<Admin>) {}

  async extents(topic: string): Promise<Extent[]> {
    const partitions = await this.ask((admin) => admin.fetchTopicOffsets(topic));
    return partitions
      .map(({ partition, low, high }) => ({ topic, partition, start: Number(low), end: Number(high) }))
      .sort((a, b) => a.partition - b.partition);
  }

  /** By partition. One on which the group has committed nothing is absent. */
  async committed(group: string, topic: string): Promise<Map<number, LoosePosition>> {
    const [{ partitions }] = await this.ask((admin) =>
      admin.fetchOffsets({ groupId: group, topics: [topic] }),
    );
    return new Map(
      partitions
        .filter(({ offset }) => Number(offset) >= 0)
        .map(({ partition, offset, metadata }) => [
          partition,
          { nextOffset: Number(offset), appendedAtMs: Number(metadata) || undefined },
        ]),
    );
  }

  /** By partition: the next offset that the group has to handle, and the topic's end. */
  async progress(group: string, topic: string): Promise<{ next: number; end: number }[]> {
    const committed = await this.committed(group, topic);
    const extents = await this.extents(topic);
    return Promise.all(
      extents.map(async (extent) => ({
        next: await this.resumeIn(extent, committed.get(extent.partition)),
        end: extent.end,
      })),
    );
  }

  /**
   * Where reading must go on so that nothing after `position` is missed. That is before `position` if the topic
   * was recreated or cut back, and after it if Kafka has deleted records.
   */
  async resumeAt({ topic, partition }: TopicPartition, position?: LoosePosition): Promise<number> {
    return this.resumeIn((await this.extents(topic))[partition], position);
  }

  private async resumeIn(
    { topic, partition, start, end }: Extent,
    position?: LoosePosition,
  ): Promise<number> {
    if (!position) return start;
    const { nextOffset, appendedAtMs } = position;
    if (appendedAtMs === undefined) return nextOffset > end ? start : Math.max(start, nextOffset);

    const newer = await this.ask((admin) => admin.fetchTopicOffsetsByTimestamp(topic, appendedAtMs + 1));
    const firstNewer = Number(newer.find((entry) => entry.partition === partition)!.offset);
    return Math.max(start, Math.min(nextOffset, firstNewer));
  }

  /** kafkajs does not retry while a group's coordinator is loading or moving, as it is on every new cluster. */
  private async ask<T>(question: (admin: Admin) => Promise<T>): Promise<T> {
    const giveUpAt = Date.now() + RETRY_FOR_MS;
    for (;;) {
      try {
        return await this.admin.use(question);
      } catch (cause) {
        const error = new KafkaUnavailableError(`Kafka did not answer: ${(cause as Error).message}`, {
          cause,
        });
        if (Date.now() > giveUpAt) throw error;
        await sleep(200);
      }
    }
  }
}
