import type { Config } from '@trimodal/config';
import type { Admin, Kafka } from 'kafkajs';
import { createKafka, Renewing } from './connection';
import { GroupMember } from './group-member';
import { type KafkaObserver, UNOBSERVED } from './observer';
import { Offsets } from './offsets';
import type { OutgoingRecord } from './records';
import { Sender } from './sender';
import type { BatchHandler, Subscription } from './subscription';
import { createTopics, findWeaknesses, type TopicSpec } from './topics';

/** A consumer makes one span per batch, so a header on every record of a large send would only cost time. */
const TRACED_RECORDS_PER_SEND = 16;

export interface KafkaClientOptions {
  clientId: string;
  /** The topics that this client needs. `prepare` creates those that are missing. */
  topics?: TopicSpec[];
  observer?: KafkaObserver;
}

/** A process's one connection to Kafka. Each part connects when first used, and again after an outage. */
export class KafkaClient {
  readonly offsets: Offsets;
  private readonly kafka: Kafka;
  private readonly admin: Renewing<Admin>;
  private readonly sender: Sender;
  private readonly topics: TopicSpec[];
  private readonly observer: KafkaObserver;
  private preparing?: Promise<void>;
  private topicsReviewed = false;

  constructor(
    private readonly config: Pick<Config, 'kafka' | 'topics'>,
    { clientId, topics = [], observer = UNOBSERVED }: KafkaClientOptions,
  ) {
    this.topics = topics;
    this.observer = observer;
    this.kafka = createKafka(config.kafka, clientId, observer);
    this.admin = new Renewing(() => this.kafka.admin());
    this.sender = new Sender(this.kafka, topics);
    this.offsets = new Offsets(this.admin);
  }

  /** Resolves if Kafka answers and has this client's topics, which it creates where that is allowed. */
  prepare(): Promise<void> {
    return (this.preparing ??= this.admin
      .use(async (admin) => {
        await createTopics(admin, this.topics, this.config.topics.create);
        if (!this.topicsReviewed) await this.reviewTopics(admin);
      })
      .catch((cause: Error) => {
        throw new Error(`Kafka at ${this.config.kafka.brokers.join(', ')} is not usable: ${cause.message}`, {
          cause,
        });
      })
      .finally(() => (this.preparing = undefined)));
  }

  /**
   * Resolves once every in-sync replica has the records, which keep their order within a partition. Rejects with
   * `KafkaUnavailableError` on a failure or at the timeout; some of the records may then be stored all the same.
   */
  send(records: OutgoingRecord[], timeoutMs = 30_000): Promise<void> {
    const trace = this.observer.traceHeaders();
    const traced = (record: OutgoingRecord, index: number): OutgoingRecord =>
      index < TRACED_RECORDS_PER_SEND ? { ...record, headers: { ...record.headers, ...trace } } : record;
    return this.sender.send(trace ? records.map(traced) : records, timeoutMs);
  }

  consume(subscription: Subscription, handle: BatchHandler): GroupMember {
    const context = {
      kafka: this.kafka,
      offsets: this.offsets,
      observer: this.observer,
      group: this.groupName(subscription.group),
      sessionTimeoutMs: this.config.kafka.sessionTimeout,
      checkTopics: () => this.prepare(),
      subscription,
    };
    return new GroupMember(context, handle);
  }

  /** The name that Kafka knows a group by. */
  groupName(group: string): string {
    return (this.config.kafka.groupPrefix ?? '') + group;
  }

  /** For what has no method here, such as deleting a topic. */
  administer<T>(work: (admin: Admin) => Promise<T>): Promise<T> {
    return this.admin.use(work);
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.sender.close(), this.admin.close()]);
  }

  private async reviewTopics(admin: Admin): Promise<void> {
    this.topicsReviewed = true;
    const { log } = this.observer;
    try {
      for (const weakness of await findWeaknesses(admin, this.topics)) {
        log.warn(weakness, 'An existing topic is less durable than it should be');
      }
    } catch (error) {
      // Reading a topic's settings takes a permission that using the topic does not.
      log.warn({ reason: (error as Error).message }, "The topics' settings could not be checked");
    }
  }
}
