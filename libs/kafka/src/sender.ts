import {
  type ICustomPartitioner,
  type Kafka,
  Partitioners,
  type Producer,
  type TopicMessages,
} from 'kafkajs';
import { KafkaUnavailableError, Renewing } from './connection';
import { MAX_RECORD_BYTES, type OutgoingRecord } from './records';

/** What a record adds to a request beside its key and value, with room for a trace header. */
const RECORD_OVERHEAD_BYTES = 160;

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
  private waiting: Waiter[] = [];
  private draining?: Promise<void>;

  constructor(kafka: Kafka) {
    this.producer = new Renewing(() =>
      kafka.producer({ idempotent: true, allowAutoTopicCreation: false, createPartitioner: chooseOnce }),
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
      const { topicMessages, waiters } = takeRequest(this.waiting);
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
}

/** Takes records in order, no more than the broker accepts if all fall in one partition. */
function takeRequest(waiting: Waiter[]): { topicMessages: TopicMessages[]; waiters: Waiter[] } {
  const byTopic = new Map<string, TopicMessages & { bytes: number }>();
  const waiters: Waiter[] = [];
  taking: for (const waiter of waiting) {
    const takenBefore = waiter.taken;
    for (const { records } = waiter; waiter.taken < records.length; waiter.taken++) {
      const record = records[waiter.taken];
      let entry = byTopic.get(record.topic);
      if (!entry) byTopic.set(record.topic, (entry = { topic: record.topic, messages: [], bytes: 0 }));
      entry.bytes += sizeOf(record) + RECORD_OVERHEAD_BYTES;
      if (entry.bytes > MAX_RECORD_BYTES && entry.messages.length > 0) break taking;
      const { key, value, headers, partition } = record;
      entry.messages.push({ key, value, headers, partition });
      if (waiter.taken === takenBefore) waiters.push(waiter);
    }
  }
  return { topicMessages: [...byTopic.values()], waiters };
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

/** kafkajs partitions again on every retry, which would put other records under the same sequence numbers. */
const chooseOnce: ICustomPartitioner = () => {
  const choose = Partitioners.DefaultPartitioner();
  return (args) => (args.message.partition ??= choose(args));
};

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
