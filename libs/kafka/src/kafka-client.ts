import type { Config } from '@trimodal/config';
import type { Admin, Kafka } from 'kafkajs';
import { createKafka, Renewing } from './connection';
import { GroupMember } from './consuming/group-member';
import { type KafkaObserver, UNOBSERVED } from './observer';
import { Offsets } from './offsets';
import type { OutgoingRecord } from './records';
import { Sender } from './sending/sender';
import type { BatchHandler, Subscription } from './consuming/subscription';
import { createTopics, findWeaknesses, type TopicSpec } from './topics';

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
    const { kafka, createCluster } = createKafka(config.kafka, clientId, observer);
    this.kafka = kafka;
    this.admin = new Renewing(() => this.kafka.admin());
    this.sender = new Sender(createCluster, topics);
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
    return this.sender.send(records, timeoutMs, this.observer.traceHeaders());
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
