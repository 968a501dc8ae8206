import { type ICustomPartitioner, Partitioners } from 'kafkajs';
import { v2 as murmur2 } from 'murmurhash';
import type { PreparedMessage } from './produce-request';
import type { OutgoingRecord } from './records';

const JAVA_CLIENT_SEED = 0x9747b28c;
/** Zero follows it. */
const MAX_SEQUENCE = 0x7fffffff;

/** Chooses partitions as the Java client does. kafkajs's own hash gives the same numbers, but slowly, with BigInts. */
export class Partitioner {
  /** As of each topic's last request. */
  private readonly counts = new Map<string, number>();

  /** Undefined for a record without a key, and before the topic's first request. */
  foresee({ topic, key, partition }: Omit<OutgoingRecord, 'value'>): number | undefined {
    const count = this.counts.get(topic);
    if (partition !== undefined || key === undefined || !count) return partition;
    return (murmur2(typeof key === 'string' ? Buffer.from(key) : key, JAVA_CLIENT_SEED) & 0x7fffffff) % count;
  }

  /**
   * Fixes a message's partition and sequence number, for one producer. kafkajs would choose both again on every retry,
   * and when one broker fails it also resends to those that have not: under new numbers they would store a second copy.
   */
  readonly chooseOnce: ICustomPartitioner = () => {
    const inTurn = Partitioners.DefaultPartitioner();
    const sequences = new Map<string, number[]>();
    return (args) => {
      const { topic, partitionMetadata } = args;
      const message: PreparedMessage = args.message;
      this.counts.set(topic, partitionMetadata.length);
      const partition = (message.partition ??=
        this.foresee({ topic, key: message.key ?? undefined }) ?? inTurn(args));
      if (message.sequence === undefined) {
        const next = sequences.get(topic) ?? [];
        message.sequence = next[partition] ?? 0;
        next[partition] = (message.sequence + 1) & MAX_SEQUENCE;
        sequences.set(topic, next);
      }
      return partition;
    };
  };
}
