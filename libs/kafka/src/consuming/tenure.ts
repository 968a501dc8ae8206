import type { Consumer } from 'kafkajs';
import type { KafkaObserver } from '../observer';
import type { Offsets } from '../offsets';
import { type LoosePosition, partitionKey, type Position, type TopicPartition } from '../records';
import type { Assignment, Subscription } from './subscription';

/** A topic can be recreated between two fetches with no error, but only in a gap between two records' times. */
const SUSPICIOUS_GAP_MS = 500;

export interface TenureContext {
  group: string;
  subscription: Subscription;
  offsets: Offsets;
  observer: KafkaObserver;
}

/** One generation of a group: the partitions that are ours until the next rebalance, and our place in each. */
export class Tenure implements Assignment {
  readonly group: string;
  over = false;
  private prepared?: Promise<void>;
  private readonly positions = new Map<string, LoosePosition>();
  private readonly uncommitted = new Map<string, TopicPartition & Position>();

  constructor(
    readonly partitions: TopicPartition[],
    private readonly consumer: Consumer,
    private readonly context: TenureContext,
    /** Settles when the work of the tenure before has ended. */
    private readonly predecessor: Promise<unknown>,
  ) {
    this.group = context.group;
  }

  /** Finds our place in each partition and tells the subscriber. After a failure, the next call tries again. */
  ready(): Promise<void> {
    return (this.prepared ??= this.prepare().catch((error: unknown) => {
      this.prepared = undefined;
      throw error;
    }));
  }

  /** Settles when no preparation is running. */
  async idle(): Promise<void> {
    await Promise.allSettled([this.predecessor, this.prepared]);
  }

  /** Whether a fetch begins where we stand. If not, the next one will. */
  async accepts(
    partition: TopicPartition,
    fetchedOffset: number,
    firstAppendedAtMs: number,
  ): Promise<boolean> {
    const position = this.positions.get(partitionKey(partition));
    if (!position) return false;
    const continues = position.nextOffset === fetchedOffset;
    if (continues && firstAppendedAtMs - (position.appendedAtMs ?? Infinity) < SUSPICIOUS_GAP_MS) return true;
    return (await this.moveTo(partition, position, fetchedOffset)) === fetchedOffset;
  }

  newestAppendedAtMs(partition: TopicPartition): number {
    return this.positions.get(partitionKey(partition))?.appendedAtMs ?? 0;
  }

  handled({ topic, partition }: TopicPartition, end: Position): void {
    const key = partitionKey({ topic, partition });
    this.positions.set(key, end);
    if (!this.context.subscription.manualCommit) this.uncommitted.set(key, { topic, partition, ...end });
  }

  async commitHandled(): Promise<void> {
    const due = [...this.uncommitted];
    await this.commit(due.map(([, position]) => position));
    for (const [key, position] of due)
      if (this.uncommitted.get(key) === position) this.uncommitted.delete(key);
  }

  async commit(positions: (TopicPartition & Position)[]): Promise<void> {
    if (positions.length === 0) return;
    if (!this.over) {
      await this.consumer.commitOffsets(
        positions.map(({ topic, partition, nextOffset, appendedAtMs }) => ({
          topic,
          partition,
          offset: String(nextOffset),
          metadata: String(appendedAtMs),
        })),
      );
    }
    // Also checked afterwards: a consumer that has stopped meanwhile resolves without committing.
    if (this.over) throw new Error('The partitions were assigned anew');
  }

  private async prepare(): Promise<void> {
    const { group, subscription, offsets } = this.context;
    await this.predecessor;
    for (const topic of new Set(this.partitions.map((partition) => partition.topic))) {
      const committed = await offsets.committed(group, topic);
      for (const partition of this.partitions.filter((candidate) => candidate.topic === topic)) {
        const groupPosition = committed.get(partition.partition);
        const position = subscription.storedPosition
          ? await subscription.storedPosition({ ...partition, group })
          : groupPosition;
        const groupOffset = groupPosition?.nextOffset ?? 0;
        const nextOffset = await this.moveTo(partition, position, groupOffset);
        // A replica died between storing and committing. Until the next record came, the group would seem to lag.
        if (position?.appendedAtMs && nextOffset === position.nextOffset && nextOffset > groupOffset)
          this.handled(partition, { nextOffset, appendedAtMs: position.appendedAtMs });
      }
    }
    if (!this.over) await subscription.assigned?.(this);
  }

  /** Takes our place at what follows `position`, and seeks there unless kafkajs is already at `fetchingAt`. */
  private async moveTo(
    partition: TopicPartition,
    position: LoosePosition | undefined,
    fetchingAt: number,
  ): Promise<number> {
    const { group, offsets, observer } = this.context;
    const nextOffset = await offsets.resumeAt(partition, position);
    const jump = nextOffset - (position?.nextOffset ?? nextOffset);
    if (jump > 0) observer.dataLost({ ...partition, group, offsets: jump });
    if (jump < 0)
      observer.log.warn(
        { ...partition, nextOffset },
        'The topic was recreated or cut back; reading its new records',
      );

    this.positions.set(partitionKey(partition), { nextOffset, appendedAtMs: position?.appendedAtMs });
    if (nextOffset !== fetchingAt && !this.over)
      this.consumer.seek({ ...partition, offset: String(nextOffset) });
    return nextOffset;
  }
}
