import {
  type Assignment,
  type Batch,
  partitionKey,
  type Position,
  type TopicPartition,
} from '@trimodal/kafka';
import pMap from 'p-map';
import type { ArchiveRule } from '../archive/archived-topics';
import { LineWriter } from '../archive/lines';
import { Bucket } from '../staging/bucket';
import type { StagingFolder } from '../staging/staging-folder';
import type { ObjectStore } from '../storage/object-store';
import { BuilderMetrics, type FlushOutcome, type Processed } from './builder-metrics';
import { sortBatch, unseenLines } from './sort-batch';

const PARALLEL_REQUESTS = 8;
/** Events that are spread over years make many small buckets, which count against memory as bytes do against disk. */
const MAX_BUCKETS = 20_000;

export interface LastFlush {
  /** @format date-time */
  at: string;
  outcome: FlushOutcome;
}

/** Stages batches by hour, and on a flush adds them to the archive and only then commits them. */
export class ViewBuilder {
  lastFlush?: LastFlush;
  private assignment?: Assignment;
  private readonly buckets = new Map<string, Bucket>();
  /** How far each partition has been staged since it was last assigned. */
  private readonly staged = new Map<string, TopicPartition & Position>();
  private readonly committed = new WeakSet<Position>();
  private readonly writer = new LineWriter();
  private running?: Promise<void>;
  private queued?: Promise<void>;

  constructor(
    private readonly store: ObjectStore,
    private readonly folder: StagingFolder,
    private readonly settings: { rules: ReadonlyMap<string, ArchiveRule>; budgetBytes: number },
    private readonly metrics = new BuilderMetrics(),
  ) {
    metrics.watch(this);
  }

  get dirtyBuckets(): number {
    return this.dirty().length;
  }

  get stagedBytes(): number {
    return this.dirty().reduce((sum, bucket) => sum + bucket.stagedBytes, 0);
  }

  /** How full staging is: 1 is the budget. */
  get load(): number {
    return Math.max(this.stagedBytes / this.settings.budgetBytes, this.buckets.size / MAX_BUCKETS);
  }

  get flushing(): boolean {
    return this.running !== undefined;
  }

  owns(partition: TopicPartition): boolean {
    return (
      this.assignment?.partitions.some((owned) => partitionKey(owned) === partitionKey(partition)) ?? false
    );
  }

  hasStaged(partition: TopicPartition, nextOffset: number): boolean {
    return (this.staged.get(partitionKey(partition))?.nextOffset ?? 0) >= nextOffset;
  }

  /** What is staged for a partition that stays ours is kept: its topic may be gone, and we may hold the last copy. */
  assign(assignment: Assignment): void {
    this.assignment = assignment;
    this.staged.clear();
    for (const bucket of this.buckets.values()) {
      if (!this.owns(bucket.source)) bucket.discard();
    }
    this.forgetCleanBuckets();
  }

  async add(batch: Batch): Promise<void> {
    const source = { topic: batch.topic, partition: batch.partition };
    const shares = sortBatch(batch, this.settings.rules.get(batch.topic)!);
    const buckets = await pMap(
      shares,
      ({ key }) => this.buckets.get(key) ?? Bucket.open(this.store, key, source),
      {
        concurrency: PARALLEL_REQUESTS,
      },
    );

    // Nothing is awaited from here on, so no flush can come between the lines and the position.
    const counts: Processed = { appended: 0, dropped: 0, skipped_duplicate: 0 };
    shares.forEach((share, index) => {
      const bucket = buckets[index];
      this.buckets.set(bucket.key, bucket);
      const lines = unseenLines(share, bucket.seen, this.writer);
      if (lines) bucket.stage(lines, this.folder);
      counts[share.dropped ? 'dropped' : 'appended'] += lines?.events ?? 0;
      counts.skipped_duplicate += share.entries.length - (lines?.events ?? 0);
    });
    this.staged.set(partitionKey(source), { ...source, ...batch.end });
    this.metrics.processed(batch.topic, counts);
  }

  /** Resolves once all that was staged at the call is in the archive and committed. One flush runs at a time. */
  flush(): Promise<void> {
    if (!this.running) return (this.running = this.measuredFlush().finally(() => (this.running = undefined)));
    const next = (): Promise<void> => {
      this.queued = undefined;
      return this.flush();
    };
    return (this.queued ??= this.running.then(next, next));
  }

  private async measuredFlush(): Promise<void> {
    const startedAt = performance.now();
    let outcome: FlushOutcome = 'failure';
    try {
      await this.uploadAndCommit();
      outcome = 'success';
    } finally {
      this.lastFlush = { at: new Date().toISOString(), outcome };
      this.metrics.flushed(outcome, (performance.now() - startedAt) / 1000);
    }
  }

  private async uploadAndCommit(): Promise<void> {
    const { assignment } = this;
    const positions = [...this.staged.values()].filter((position) => !this.committed.has(position));
    const dirty = this.dirty();
    for (const bucket of dirty) bucket.seal();

    // Every upload is awaited, also after a failure, so that the next flush never overlaps one.
    const errors: unknown[] = [];
    const upload = async (bucket: Bucket): Promise<void> => {
      if (errors.length < PARALLEL_REQUESTS)
        await bucket.upload(this.store).catch((error) => errors.push(error));
    };
    await pMap(dirty, upload, { concurrency: PARALLEL_REQUESTS });
    this.forgetCleanBuckets();
    if (errors.length > 0) throw errors[0];

    await assignment?.commit(positions);
    for (const position of positions) this.committed.add(position);
  }

  private dirty(): Bucket[] {
    return [...this.buckets.values()].filter(({ stagedBytes }) => stagedBytes > 0);
  }

  /** One request brings a bucket's state back, should another event come for its hour. */
  private forgetCleanBuckets(): void {
    for (const [key, bucket] of this.buckets) if (bucket.stagedBytes === 0) this.buckets.delete(key);
  }
}
