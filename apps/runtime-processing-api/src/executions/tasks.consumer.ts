import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, ServiceUnavailableException } from '@nestjs/common';
import { Payload } from '@nestjs/microservices';
import { Config } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { type Batch, type IncomingRecord, KafkaClient, type Subscription } from '@trimodal/kafka';
import { type BatchConsumer, OnBatch } from '@trimodal/service';
import { Log } from '@trimodal/telemetry';
import pMap from 'p-map';
import { parseOrNothing } from '../requests/json';
import { ID } from '../requests/keys';
import { Refusal } from '../requests/refusal';
import { Workers } from '../workers/workers';
import type { ExecutionJob } from './job';
import type { PartitionAnnouncement, PartitionTask } from './responses';

const MAX_ATTEMPTS = 3;
const RETRY_PAUSE_MS = 1000;
const THE_TASK = 'execution_id = $1 AND position = $2';

type TaskKey = [executionId: string, position: number];

/** Computes the partitions of asynchronous executions. A task is committed only once its result is stored and announced. */
@Controller()
export class TasksConsumer implements BatchConsumer {
  /** Attempts that this replica began and an outage cut short. They say nothing of the task, so they go on uncounted. */
  private readonly interrupted = new Set<string>();

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly kafka: KafkaClient,
    private readonly log: Log,
    private readonly workers: Workers,
  ) {}

  subscription(): Subscription {
    // One producer's batch at a time: see `StoredExecutions`.
    return {
      group: 'runtime-processing-api.tasks',
      topics: [this.config.topics.runtimeTasks.name],
      maxBatchBytes: 1024,
    };
  }

  @OnBatch()
  async handle(@Payload() { records }: Batch): Promise<void> {
    const tasks = records.flatMap((record) => this.read(record));
    await pMap(tasks, (task) => this.finish(task), {
      concurrency: this.workers.capacity,
      stopOnError: false,
    }).catch((errors: AggregateError) => Promise.reject(errors.errors[0] as Error));
    const announcements = await this.database.query<PartitionAnnouncement>(
      `SELECT tenant_key AS "tenantKey", execution_id AS "executionId", job->>'planKey' AS "processingPlanKey",
              partition_key AS "partitionKey", status
       FROM unnest($1::uuid[], $2::integer[]) AS tasks (execution_id, position)
       JOIN execution_partitions USING (execution_id, position) JOIN executions USING (execution_id) ORDER BY position`,
      [tasks.map(([executionId]) => executionId), tasks.map(([, position]) => position)],
    );
    const topic = this.config.topics.runtimeResults.name;
    await this.kafka.send(
      announcements.map((one) => ({ topic, key: one.executionId, value: JSON.stringify(one) })),
    );
  }

  private read({ value, offset }: IncomingRecord): TaskKey[] {
    const { executionId, position } = (parseOrNothing(String(value)) ?? {}) as PartitionTask;
    if (typeof executionId === 'string' && ID.test(executionId) && position === (position | 0))
      return [[executionId, position]];
    this.log.warn({ offset }, 'Skipped a record that is no task');
    return [];
  }

  private async finish(task: TaskKey): Promise<void> {
    for (;;) {
      // Counted beforehand, so that a partition which kills its replica is given up too.
      const [claim] = await this.database.query<{ job: ExecutionJob; key: string; attempts: number }>(
        `UPDATE execution_partitions SET attempts = attempts + $3
         WHERE ${THE_TASK} AND status = 'PENDING'
         RETURNING partition_key AS key, attempts, (SELECT job FROM executions WHERE execution_id = $1)`,
        [...task, this.interrupted.has(task.join()) ? 0 : 1],
      );
      this.interrupted.delete(task.join());
      if (!claim) return;
      if (claim.attempts > MAX_ATTEMPTS)
        return this.fail(task, `${MAX_ATTEMPTS} replicas stopped while they computed it`);
      try {
        return await this.compute(task, claim.job, claim.key);
      } catch (err) {
        if (err instanceof ServiceUnavailableException) {
          this.interrupted.add(task.join());
          throw err;
        }
        this.log.warn(
          { err, executionId: task[0], position: task[1], attempt: claim.attempts },
          'A partition failed',
        );
        const isFinal = claim.attempts === MAX_ATTEMPTS || (err instanceof Refusal && err.status < 500);
        if (isFinal)
          return this.fail(
            task,
            err instanceof Refusal ? err.message : "It could not be computed. The service's log says why",
          );
        await sleep(RETRY_PAUSE_MS * claim.attempts);
      }
    }
  }

  private async compute(task: TaskKey, job: ExecutionJob, partitionKey: string): Promise<void> {
    const { notes, json, csv } = await this.workers.run('computePartition', {
      job,
      partitionKey,
      formats: ['json', 'csv'],
    });
    await this.database.query(
      `UPDATE execution_partitions SET status = $3, notes = $4, json = $5, csv = $6 WHERE ${THE_TASK} AND status = 'PENDING'`,
      [...task, json ? 'COMPLETED' : 'EMPTY', JSON.stringify(notes), json, csv],
    );
  }

  private async fail(task: TaskKey, error: string): Promise<void> {
    await this.database.query(
      `UPDATE execution_partitions SET status = 'FAILED', error = $3 WHERE ${THE_TASK} AND status = 'PENDING'`,
      [...task, error],
    );
  }
}
