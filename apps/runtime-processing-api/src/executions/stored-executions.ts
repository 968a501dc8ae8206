import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { KafkaClient } from '@trimodal/kafka';
import type { ComputedPartition, ExecutionJob, Format, PartitionNotes, PlannedExecution } from './job';
import type { ExecutionProgress, PartitionTask } from './responses';

/**
 * A consumer is handed a producer's batch whole, and finishes it before it shares its work or shuts down.
 * So each send puts only this many tasks on a Kafka partition.
 */
const TASKS_PER_BATCH = 8;
const PARTITIONS_PER_READ = 8;

export interface StoredExecution {
  job: ExecutionJob;
  warnings: string[];
  progress: ExecutionProgress;
}

interface ExecutionRow
  extends Pick<StoredExecution, 'job' | 'warnings'>, Pick<ExecutionProgress, 'failures'> {
  created_at: Date;
  expires_at: Date;
  total: number;
  pending: number;
  failed: number;
}

/** Asynchronous executions. PostgreSQL holds the job and the results, and Kafka hands out the partitions. */
@Injectable()
export class StoredExecutions {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly kafka: KafkaClient,
  ) {}

  /** Resolves once Kafka has every task. */
  async start({ job, partitionKeys, warnings }: PlannedExecution): Promise<void> {
    const { executionId } = job;
    await this.database.query(
      `WITH execution AS (
         INSERT INTO executions VALUES ($1, $2, $3, $4, now(), now() + $5 * interval '1 millisecond')
       )
       INSERT INTO execution_partitions (execution_id, position, partition_key)
       SELECT $1, place - 1, key FROM unnest($6::text[]) WITH ORDINALITY AS keys (key, place)`,
      [
        executionId,
        job.sources.tenantKey,
        JSON.stringify(job),
        JSON.stringify(warnings),
        this.config.road.resultRetention,
        partitionKeys,
      ],
    );
    const { name: topic, partitions } = this.config.topics.runtimeTasks;
    const tasks = partitionKeys.map((_key, position) => ({
      topic,
      key: `${executionId}/${position}`,
      value: JSON.stringify({ executionId, position } satisfies PartitionTask),
    }));
    try {
      while (tasks.length > 0) await this.kafka.send(tasks.splice(0, TASKS_PER_BATCH * partitions));
    } catch (error) {
      await this.delete(executionId);
      throw error;
    }
  }

  async find(executionId: string): Promise<StoredExecution | undefined> {
    const [row] = await this.database.query<ExecutionRow>(
      `SELECT job, warnings, created_at, expires_at, counts.*, array(
         SELECT json_build_object('partitionKey', partition_key, 'error', error) FROM execution_partitions
         WHERE execution_id = $1 AND status = 'FAILED' ORDER BY position LIMIT 100
       ) AS failures
       FROM executions, (
         SELECT count(*)::integer AS total, count(*) FILTER (WHERE status = 'PENDING')::integer AS pending,
                count(*) FILTER (WHERE status = 'FAILED')::integer AS failed
         FROM execution_partitions WHERE execution_id = $1
       ) AS counts
       WHERE execution_id = $1 AND expires_at > now()`,
      [executionId],
    );
    if (!row) return undefined;
    const { job, warnings, total, pending, failed, failures } = row;
    const progress: ExecutionProgress = {
      executionId,
      processingPlanKey: job.planKey,
      status: pending > 0 ? 'RUNNING' : failed > 0 ? 'FAILED' : 'COMPLETED',
      progress: { total, completed: total - pending - failed, failed },
      failures,
      createdAt: row.created_at.toISOString(),
      expiresAt: row.expires_at.toISOString(),
    };
    return { job, warnings, progress };
  }

  /** The results of an execution that has ended, a few in memory at a time. */
  async *partitions(
    { executionId, progress }: ExecutionProgress,
    format: Format,
  ): AsyncGenerator<ComputedPartition> {
    for (let position = 0; position < progress.total; position += PARTITIONS_PER_READ) {
      const rows = await this.database.query<{
        key: string;
        notes: PartitionNotes | null;
        text: string | null;
      }>(
        `SELECT partition_key AS key, notes, ${format} AS text FROM execution_partitions
         WHERE execution_id = $1 AND position >= $2 AND position < $2 + ${PARTITIONS_PER_READ} ORDER BY position`,
        [executionId, position],
      );
      if (rows.length === 0) throw new Error('The execution was deleted while its results were read');
      for (const { key, notes, text } of rows) {
        if (notes)
          yield { partitionKey: key, notes, [format]: text === null ? undefined : Buffer.from(text) };
      }
    }
  }

  /** Its tasks that are still on the topic are then skipped. */
  async delete(executionId: string): Promise<void> {
    await this.database.query('DELETE FROM executions WHERE execution_id = $1', [executionId]);
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM executions WHERE expires_at <= now()');
  }
}
