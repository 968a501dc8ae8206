import { setTimeout as sleep } from 'node:timers/promises';
import type { Consumer, EachBatchPayload, Kafka } from 'kafkajs';
import type { Batch } from '../records';
import { fetchedIn } from './fetch-response';
import type { BatchHandler } from './subscription';
import { Tenure, type TenureContext } from './tenure';

const TICK_MS = 1000;
const MAX_PAUSE_MS = 2000;
/** Crashes in a row, with Kafka reachable and nothing fetched, after which restarting is pointless. */
const MAX_FRUITLESS_CRASHES = 20;

interface MemberContext extends TenureContext {
  kafka: Kafka;
  sessionTimeoutMs: number;
  /** Resolves if Kafka is reachable and has the topics. */
  checkTopics(): Promise<void>;
}

/** One member of a consumer group. It joins when Kafka is there, and again after every outage. */
export class GroupMember {
  /** Resolves after `stop`, and rejects if the consumer has stopped for good. */
  readonly finished: Promise<void>;
  private tenure?: Tenure;
  private fruitlessCrashes = 0;
  private readonly inFlight = new Set<Promise<unknown>>();
  private readonly stopper = new AbortController();

  constructor(
    private readonly context: MemberContext,
    private readonly handle: BatchHandler,
  ) {
    this.finished = this.run();
  }

  get joined(): boolean {
    return this.tenure?.over === false;
  }

  /** Stops fetching, finishes the batch in hand, lets the subscriber flush, commits and leaves the group. */
  async stop(): Promise<void> {
    this.stopper.abort();
    await this.finished;
  }

  private get stopping(): boolean {
    return this.stopper.signal.aborted;
  }

  private async run(): Promise<void> {
    const { group, observer, subscription } = this.context;
    while (!this.stopping) {
      const reachable = await this.context.checkTopics().then(
        () => true,
        () => false,
      );
      try {
        if (reachable && !this.stopping) return await this.consumeUntilStopped();
      } catch (error) {
        if (++this.fruitlessCrashes > MAX_FRUITLESS_CRASHES) throw error;
        observer.log.warn(
          { group, reason: (error as Error).message },
          'The consumer lost Kafka; joining again',
        );
      }
      await this.pause(TICK_MS);
    }
    await Promise.allSettled(this.inFlight);
    await subscription.stopping?.();
  }

  private async consumeUntilStopped(): Promise<void> {
    const { subscription } = this.context;
    const { topics, concurrency = 1 } = subscription;
    const consumer = this.createConsumer();
    const ticker = setInterval(() => this.tick(), TICK_MS);
    let onStop = (): void => undefined;
    const ended = new Promise<Error | undefined>((resolve) => {
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
      this.stopper.signal.addEventListener('abort', (onStop = () => resolve(undefined)));
    });
    try {
      await consumer.connect();
      await consumer.subscribe({ topics, fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachBatchAutoResolve: false,
        partitionsConsumedConcurrently: concurrency,
        eachBatch: (payload) => this.onFetched(payload),
      });
      const crash = await ended;
      if (crash) throw crash;

      consumer.pause(topics.map((topic) => ({ topic })));
      await Promise.allSettled([...this.inFlight, this.tenure?.idle()]);
      await subscription.stopping?.();
      await this.tenure?.commitHandled();
    } finally {
      clearInterval(ticker);
      this.stopper.signal.removeEventListener('abort', onStop);
      if (this.tenure) this.tenure.over = true;
      await consumer.disconnect();
    }
  }

  private createConsumer(): Consumer {
    const { kafka, group, subscription, sessionTimeoutMs, observer } = this.context;
    const consumer = kafka.consumer({
      groupId: group,
      sessionTimeout: sessionTimeoutMs,
      heartbeatInterval: TICK_MS,
      allowAutoTopicCreation: false,
      maxBytesPerPartition: subscription.maxBatchBytes,
      minBytes: subscription.minBytes,
      maxWaitTimeInMs: subscription.maxWaitMs ?? 1000,
      // kafkajs would restart after some crashes and stay silently stopped after others. `run` handles them all.
      retry: { restartOnFailure: () => Promise.resolve(false) },
    });
    consumer.on(consumer.events.FETCH, () => (this.fruitlessCrashes = 0));
    consumer.on(consumer.events.GROUP_JOIN, ({ payload: { memberAssignment } }) => {
      const partitions = Object.entries(memberAssignment).flatMap(([topic, numbers]) =>
        numbers.map((partition) => ({ topic, partition })),
      );
      if (this.tenure) this.tenure.over = true;
      const predecessor = Promise.allSettled([...this.inFlight, this.tenure?.idle()]);
      this.tenure = new Tenure(partitions, consumer, this.context, predecessor);
      observer.log.info({ group, partitions: memberAssignment }, 'Joined the consumer group');
      this.tick();
    });
    return consumer;
  }

  /** Prepares the tenure even if no record comes, and commits what has been handled. */
  private tick(): void {
    const { tenure, context } = this;
    if (!tenure || tenure.over || this.stopping) return;
    tenure
      .ready()
      .then(() => tenure.commitHandled())
      .catch((error: Error) =>
        context.observer.log.debug({ reason: error.message }, 'The consumer is not ready'),
      );
  }

  /** Retries until the batch is done or no longer ours. A failed heartbeat goes to kafkajs, which then rejoins. */
  private async onFetched(payload: EachBatchPayload): Promise<void> {
    const tenure = this.tenure!;
    // kafkajs sends no heartbeats while a batch is handled. The one after it reports a rebalance.
    const heart = setInterval(() => void payload.heartbeat().catch(() => undefined), TICK_MS);
    try {
      for (let attempt = 1; !tenure.over && !this.stopping; attempt++) {
        const delivery = this.deliver(payload, tenure);
        this.inFlight.add(delivery);
        try {
          return await delivery;
        } catch (err) {
          const { topic, partition } = payload.batch;
          this.context.observer.log.warn({ topic, partition, attempt, err }, 'A batch failed; trying again');
        } finally {
          this.inFlight.delete(delivery);
        }
        await this.pause(Math.min(50 * 2 ** attempt, MAX_PAUSE_MS));
        await payload.heartbeat();
      }
    } finally {
      clearInterval(heart);
    }
  }

  private async deliver(payload: EachBatchPayload, tenure: Tenure): Promise<void> {
    const { topic, partition, highWatermark } = payload.batch;
    const { fromOffset, batches } = fetchedIn(payload.batch);
    const place = { topic, partition };
    await tenure.ready();
    const [records, { nextOffset, appendedAtMs }] = [batches.records(fromOffset), batches.end!];
    if (!(await tenure.accepts(place, fromOffset, records[0]?.appendedAtMs ?? appendedAtMs)) || tenure.over)
      return;

    const batch: Batch = {
      ...place,
      group: tenure.group,
      records,
      end: { nextOffset, appendedAtMs: Math.max(appendedAtMs, tenure.newestAppendedAtMs(place)) },
      lag: Math.max(0, Number(highWatermark) - nextOffset),
    };
    await this.handle(batch);
    tenure.handled(place, batch.end);
    if (!tenure.over) payload.resolveOffset(payload.batch.lastOffset());
  }

  private async pause(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.stopper.signal }).catch(() => undefined);
  }
}
