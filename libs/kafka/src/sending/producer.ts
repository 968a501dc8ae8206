import { setTimeout as sleep } from 'node:timers/promises';
import type Cluster from 'kafkajs/src/cluster';
import type { Connection } from 'kafkajs/src/cluster';
import { createErrorFromCode } from 'kafkajs/src/protocol/error';
import { RETRY } from '../connection';
import type { OutgoingBatch } from './outgoing-batch';
import { produce, type Stamped } from './produce-request';

/** Zero follows it. */
const MAX_SEQUENCE = 0x7fffffff;
const NO_ERROR = 0;
/** The partition already has the batch. */
const DUPLICATE_SEQUENCE_NUMBER = 46;
/** How long it takes to notice that a topic has got more partitions. */
const METADATA_MAX_AGE_MS = 5 * 60_000;

interface Partition {
  leader: number;
  nextSequence: number;
}

/**
 * An idempotent producer on kafkajs's connections, for one `send` at a time. kafkajs's own winds its sequence numbers
 * back after a failure, so that the broker confirms the next batch as a repeat and drops it. When one broker of several
 * fails, it also sends to the others again under new numbers.
 */
export class Producer {
  private identity = { producerId: 0, producerEpoch: 0 };
  private readonly topics = new Map<string, Partition[]>();
  private readonly connections = new Map<number, Connection>();
  private metadataExpiresAtMs = 0;

  constructor(private readonly cluster: Cluster) {}

  async connect(): Promise<void> {
    const { cluster } = this;
    await cluster.connect();
    await cluster.retrier(async () => {
      await cluster.refreshMetadata();
      const broker = await cluster.findControllerBroker();
      const { producerId, producerEpoch } = await broker.initProducerId({ transactionTimeout: 0 });
      this.identity = { producerId: Number(producerId), producerEpoch };
    });
  }

  disconnect(): Promise<void> {
    return this.cluster.disconnect();
  }

  /** Undefined if `lookUp` is due. */
  partitionCount(topic: string, nowMs: number): number | undefined {
    return nowMs < this.metadataExpiresAtMs ? this.topics.get(topic)?.length : undefined;
  }

  /** Returns the topic's number of partitions. */
  async lookUp(topic: string): Promise<number> {
    this.cluster.targetTopics.add(topic);
    await this.cluster.retrier(() => this.refresh());
    return this.topics.get(topic)!.length;
  }

  /** After a rejection, nobody knows which sequence numbers the brokers expect, so the producer must be replaced. */
  async send(batches: OutgoingBatch[]): Promise<void> {
    let pending = batches.map((batch) => this.stamp(batch));
    for (let retry = 0; ; retry++) {
      try {
        if (retry > 0) await this.refresh();
        return await this.sendOnce(pending);
      } catch (error) {
        if (retry === RETRY.retries || (error as { retriable?: boolean }).retriable === false) throw error;
        pending = pending.filter(isUnconfirmed);
        await sleep(Math.min(RETRY.initialRetryTime * 2 ** retry, RETRY.maxRetryTime));
      }
    }
  }

  private stamp(batch: OutgoingBatch): Stamped {
    const partition = this.topics.get(batch.topic)![batch.partition] as Partition | undefined;
    if (!partition) throw new RangeError(`${batch.topic} has no partition ${batch.partition}`);
    const sequence = partition.nextSequence;
    partition.nextSequence = (sequence + batch.count) & MAX_SEQUENCE;
    const { producerId, producerEpoch } = this.identity;
    return { batch, producerId, producerEpoch, sequence, errorCode: undefined };
  }

  private async sendOnce(batches: Stamped[]): Promise<void> {
    const leaderOf = ({ batch }: Stamped): number => this.topics.get(batch.topic)![batch.partition].leader;
    const requests = [...new Set(batches.map(leaderOf))].map(async (leader) => {
      const share = batches.filter((batch) => leaderOf(batch) === leader);
      await produce(this.usable(leader) ?? (await this.connectTo(leader)), share);
    });
    // All are awaited, so that no batch is on its way twice.
    for (const outcome of await Promise.allSettled(requests)) {
      if (outcome.status === 'rejected') throw outcome.reason;
    }
    const refused = batches.find(isUnconfirmed);
    if (refused) throw createErrorFromCode(refused.errorCode);
  }

  private usable(leader: number): Connection | undefined {
    const connection = this.connections.get(leader);
    return connection?.isConnected() && (!connection.sasl || connection.isAuthenticated())
      ? connection
      : undefined;
  }

  private async connectTo(leader: number): Promise<Connection> {
    const { connectionPool } = await this.cluster.findBroker({ nodeId: leader });
    const connection = await connectionPool.getConnection();
    await connection.authenticate();
    this.connections.set(leader, connection);
    return connection;
  }

  private async refresh(): Promise<void> {
    await this.cluster.refreshMetadata();
    for (const topic of this.cluster.targetTopics) {
      const partitions = this.topics.get(topic) ?? [];
      for (const { partitionId, leader } of this.cluster.findTopicPartitionMetadata(topic)) {
        partitions[partitionId] = { leader, nextSequence: partitions[partitionId]?.nextSequence ?? 0 };
      }
      this.topics.set(topic, partitions);
    }
    this.metadataExpiresAtMs = Date.now() + METADATA_MAX_AGE_MS;
  }
}

function isUnconfirmed({ errorCode }: Stamped): boolean {
  return errorCode !== NO_ERROR && errorCode !== DUPLICATE_SEQUENCE_NUMBER;
}
