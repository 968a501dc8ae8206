import type Cluster from 'kafkajs/src/cluster';
import { v2 as murmur2 } from 'murmurhash';
import { KafkaUnavailableError, Renewing } from '../connection';
import { MAX_RECORD_BYTES, type OutgoingRecord } from '../records';
import type { TopicSpec } from '../topics';
import { OutgoingBatch } from './outgoing-batch';
import { Producer } from './producer';

/** Far below a broker's limit of 100 MB. */
const MAX_REQUEST_BYTES = 8_000_000;

/** With it, a key goes to the partition that the Java client would choose. */
const HASH_SEED = 0x9747b28c;

/** A consumer makes one span per batch, so a header on every record of a large send would only cost time. */
const TRACED_RECORDS_PER_SEND = 16;

interface Waiter {
  records: OutgoingRecord[];
  trace: OutgoingRecord['headers'];
  /** How many of them have gone into a request. */
  taken: number;
  settled: boolean;
  settle(error?: Error): void;
}

/** One request at a time holds all who wait, and a new producer follows every failure. */
export class Sender {
  private readonly producer: Renewing<Producer>;
  private readonly gzipped: ReadonlySet<string>;
  private waiting: Waiter[] = [];
  private draining?: Promise<void>;
  private keylessRecords = 0;

  constructor(createCluster: () => Cluster, topics: TopicSpec[]) {
    this.gzipped = new Set(
      topics.filter(({ compression }) => compression === 'gzip').map(({ name }) => name),
    );
    this.producer = new Renewing(() => new Producer(createCluster()));
  }

  send(records: OutgoingRecord[], timeoutMs: number, trace: OutgoingRecord['headers']): Promise<void> {
    if (records.length === 0) return Promise.resolve();
    // Refused here, so that it cannot fail the others in its request.
    const oversize = records.find(isOversize);
    if (oversize)
      return Promise.reject(
        new RangeError(`A record for ${oversize.topic} is over ${MAX_RECORD_BYTES} bytes`),
      );

    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        records,
        trace,
        taken: 0,
        settled: false,
        settle(error) {
          waiter.settled = true;
          clearTimeout(timer);
          if (error) reject(error);
          else resolve();
        },
      };
      const timer = setTimeout(() => {
        waiter.records = [];
        waiter.settle(new KafkaUnavailableError(`Kafka did not answer within ${timeoutMs} ms`));
      }, timeoutMs);
      this.waiting.push(waiter);
      this.draining ??= this.drain();
    });
  }

  async close(): Promise<void> {
    await this.draining;
    await this.producer.close();
  }

  private async drain(): Promise<void> {
    // Requests that arrived in the same turn of the event loop share a round trip.
    await new Promise(setImmediate);
    while ((this.waiting = this.waiting.filter(({ settled }) => !settled)).length > 0) {
      const waiters = [...this.waiting];
      try {
        await this.producer.use((producer) => this.sendSome(producer, waiters));
        for (const waiter of waiters) if (waiter.taken >= waiter.records.length) waiter.settle();
      } catch (cause) {
        const error = new KafkaUnavailableError(`Kafka did not confirm: ${(cause as Error).message}`, {
          cause,
        });
        for (const waiter of waiters) waiter.settle(error);
      }
    }
    this.draining = undefined;
  }

  /** Takes records in order, until a partition or the request is full. */
  private async sendSome(producer: Producer, waiters: Waiter[]): Promise<void> {
    const batches: OutgoingBatch[] = [];
    const byTopic = new Map<string, OutgoingBatch[]>();
    const nowMs = Date.now();
    let bytes = 0;
    taking: for (const waiter of waiters) {
      for (const { records } = waiter; waiter.taken < records.length; waiter.taken++) {
        const record = records[waiter.taken];
        const { topic } = record;
        let own = byTopic.get(topic);
        if (!own) {
          const count = producer.partitionCount(topic, nowMs) ?? (await producer.lookUp(topic));
          byTopic.set(topic, (own = new Array<OutgoingBatch>(count)));
        }
        const key = typeof record.key === 'string' ? Buffer.from(record.key) : record.key;
        const partition =
          record.partition ??
          ((key ? murmur2(key, HASH_SEED) : this.keylessRecords++) & 0x7fffffff) % own.length;
        if (!own[partition]) batches.push((own[partition] = new OutgoingBatch(topic, partition)));
        const trace = waiter.taken < TRACED_RECORDS_PER_SEND ? waiter.trace : undefined;
        if (!own[partition].add(key, record, trace)) break taking;
        if ((bytes += record.value.length) > MAX_REQUEST_BYTES) {
          waiter.taken++;
          break taking;
        }
      }
    }
    const gzipped = batches.filter(({ topic }) => this.gzipped.has(topic));
    if (gzipped.length > 0) await Promise.all(gzipped.map((batch) => batch.compress()));
    await producer.send(batches);
  }
}

function isOversize({ key = '', value }: OutgoingRecord): boolean {
  // Counting bytes costs a pass over the text, and a UTF-16 unit is at most three of them.
  return (
    3 * (key.length + value.length) > MAX_RECORD_BYTES &&
    Buffer.byteLength(key) + Buffer.byteLength(value) > MAX_RECORD_BYTES
  );
}
