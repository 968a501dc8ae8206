import { type ICustomPartitioner, Partitioners } from 'kafkajs';
import { v2 as murmur2 } from 'murmurhash';
import type { OutgoingRecord } from './records';

const JAVA_CLIENT_SEED = 0x9747b28c;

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

  /** kafkajs partitions again on every retry, which would put other records under the same sequence numbers. */
  readonly chooseOnce: ICustomPartitioner = () => {
    const inTurn = Partitioners.DefaultPartitioner();
    return (args) => {
      const { topic, message, partitionMetadata } = args;
      this.counts.set(topic, partitionMetadata.length);
      return (message.partition ??= this.foresee({ topic, key: message.key ?? undefined }) ?? inTurn(args));
    };
  };
}
