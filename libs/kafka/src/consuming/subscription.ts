import type { Batch, LoosePosition, Position, TopicPartition } from '../records';

export interface Assignment {
  group: string;
  partitions: TopicPartition[];
  /** Throws once the partitions have been assigned anew. */
  commit(positions: (TopicPartition & Position)[]): Promise<void>;
}

export interface Subscription {
  /** Without the configured prefix. */
  group: string;
  topics: string[];
  /** Leave commits to `Assignment.commit`. Otherwise handled batches are committed every second. */
  manualCommit?: boolean;
  /** For a handler that stores positions with its data. Reading resumes there, whatever the group has committed. */
  storedPosition?(partition: TopicPartition & { group: string }): Promise<LoosePosition | undefined>;
  /** Runs after every rebalance, when no batch is being handled and before the next is. Retried if it throws. */
  assigned?(assignment: Assignment): Promise<void>;
  /** Runs at shutdown, after the last batch and while commits still work. */
  stopping?(): Promise<void>;
  /** The most that one batch holds, unless a producer's single batch is larger. Default: 1 MB. */
  maxBatchBytes?: number;
  /** The broker holds a fetch until it has `minBytes` (default 1) or `maxWaitMs` (default 1,000) have passed. */
  minBytes?: number;
  maxWaitMs?: number;
  /** How many partitions are handled at once. Default: 1. */
  concurrency?: number;
}

/**
 * A batch is done when this resolves. If it throws, it gets the same batch again after a pause, for as long as the
 * partition is ours. Heartbeats go on meanwhile. Batches can repeat, so handling one twice must be harmless.
 */
export type BatchHandler = (batch: Batch) => Promise<void>;
