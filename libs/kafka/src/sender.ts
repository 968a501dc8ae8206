import './produce-request';
import { CompressionTypes, type Kafka, type Producer, type TopicMessages } from 'kafkajs';
import { KafkaUnavailableError, Renewing } from './connection';
import { Partitioner } from './partitioner';
import type { PreparedMessage } from './produce-request';
import { MAX_RECORD_BYTES, type OutgoingRecord } from './records';
import type { TopicSpec } from './topics';

/** What a record adds to a request beside its key and value, with room for a trace header. */
const RECORD_OVERHEAD_BYTES = 160;

/** Far below a broker's limit of 100 MB. */
const MAX_REQUEST_BYTES = 8_000_000;

/** A topic's share of a request. */
interface TopicLoad extends TopicMessages {
  messages: PreparedMessage[];
  /** By partition. */
  bytes: number[];
  fullest: number;
  /** The bytes whose partition is still to be chosen. */
  anywhere: number;
}

interface Waiter {
  records: OutgoingRecord[];
  /** How many of them have gone into a request. */
  taken: number;
  settled: boolean;
  settle(error?: Error): void;
}

/**
 * After a failed request, kafkajs's idempotent producer winds its sequence numbers back even if the broker stored
 * the batch. The broker then takes the next batch with those numbers for a repeat, confirms it and drops it.
 * So there is one request at a time, holding all who wait, and a new producer after every failure.
 */
export class Sender {
  private readonly producer: Renewing<Producer>;
  private readonly partitioner = new Partitioner();
  private readonly gzipped: ReadonlySet<string>;
  private waiting: Waiter[] = [];
  private draining?: Promise<void>;

  constructor(kafka: Kafka, topics: TopicSpec[]) {
    this.gzipped = new Set(
      topics.filter(({ compression }) => compression === 'gzip').map(({ name }) => name),
    );
    this.producer = new Renewing(() =>
      kafka.producer({
        idempotent: true,
        allowAutoTopicCreation: false,
        createPartitioner: this.partitioner.chooseOnce,
      }),
    );
  }

  send(records: OutgoingRecord[], timeoutMs: number): Promise<void> {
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
      const { topicMessages, waiters } = this.takeRequest();
      try {
        await this.producer.use((producer) => produce(producer, topicMessages));
        for (const waiter of waiters) if (waiter.taken === waiter.records.length) waiter.settle();
      } catch (cause) {
        const error = new KafkaUnavailableError(`Kafka did not confirm: ${(cause as Error).message}`, {
          cause,
        });
        for (const waiter of waiters) waiter.settle(error);
      }
    }
    this.draining = undefined;
  }

  /** Takes records in order, until a partition might have more than the broker accepts. */
  private takeRequest(): { topicMessages: TopicMessages[]; waiters: Waiter[] } {
    const loads = new Map<string, TopicLoad>();
    const waiters: Waiter[] = [];
    let requestBytes = 0;
    taking: for (const waiter of this.waiting) {
      const takenBefore = waiter.taken;
      for (const { records } = waiter; waiter.taken < records.length; waiter.taken++) {
        const record = records[waiter.taken];
        const { topic, key, value, headers } = record;
        let load = loads.get(topic);
        if (!load) loads.set(topic, (load = { topic, messages: [], bytes: [], fullest: 0, anywhere: 0 }));
        const partition = this.partitioner.foresee(record);
        const bytes = sizeOf(record) + RECORD_OVERHEAD_BYTES;
        if (partition === undefined) load.anywhere += bytes;
        else
          load.fullest = Math.max(
            load.fullest,
            (load.bytes[partition] = (load.bytes[partition] ?? 0) + bytes),
          );
        const isFull =
          load.fullest + load.anywhere > MAX_RECORD_BYTES || (requestBytes += bytes) > MAX_REQUEST_BYTES;
        if (isFull && load.messages.length > 0) break taking;
        const compression = this.gzipped.has(topic) ? CompressionTypes.GZIP : CompressionTypes.None;
        load.messages.push({ key, value, headers, partition, compression, sequence: undefined });
        if (waiter.taken === takenBefore) waiters.push(waiter);
      }
    }
    return { topicMessages: [...loads.values()], waiters };
  }
}

async function produce(producer: Producer, topicMessages: TopicMessages[]): Promise<void> {
  const confirmations = await producer.sendBatch({ topicMessages, acks: -1 });
  // When a partition's leader moves to a broker that has already answered, kafkajs's retry leaves it out.
  for (const { topic, messages } of topicMessages) {
    const confirmed = new Set(confirmations.filter((c) => c.topicName === topic).map((c) => c.partition));
    if (messages.some(({ partition }) => !confirmed.has(partition!))) {
      throw new Error(`a partition of ${topic} was left out`);
    }
  }
}

function sizeOf({ key = '', value }: OutgoingRecord): number {
  return Buffer.byteLength(key) + Buffer.byteLength(value);
}

function isOversize(record: OutgoingRecord): boolean {
  // Counting bytes costs a pass over the text, and a UTF-16 unit is at most three of them.
  return (
    3 * (record.value.length + (record.key?.length ?? 0)) > MAX_RECORD_BYTES &&
    sizeOf(record) > MAX_RECORD_BYTES
  );
}
