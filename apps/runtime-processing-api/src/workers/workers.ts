import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Inject, Injectable, type OnApplicationShutdown, ServiceUnavailableException } from '@nestjs/common';
import type { Histogram } from '@opentelemetry/api';
import { Config } from '@trimodal/config';
import { Database, DatabaseUnavailableError, isOutage } from '@trimodal/database';
import { Log, SECONDS, Telemetry } from '@trimodal/telemetry';
import { pMapIterable } from 'p-map';
import Piscina from 'piscina';
import { Refusal } from '../requests/refusal';
import type { WorkerSetup } from './context';
import type { Failure, JobInput, JobName, JobOutput, Outcome } from './jobs';
import { OPERATOR_FOLDERS, type OperatorFolders } from './operator-folders';

/** While one job waits for the database, the other computes. */
const JOBS_PER_THREAD = 2;
const MAX_WAITING_JOBS = 1000;

/** The threads that decode, load and compute, so that the event loop only passes bytes on. */
@Injectable()
export class Workers implements OnApplicationShutdown {
  /** How many jobs run at once. */
  readonly capacity: number;
  private readonly threads: Piscina;
  private readonly duration: Histogram;
  private migrated = false;

  constructor(
    { road, database: { url } }: Config,
    @Inject(OPERATOR_FOLDERS) folders: OperatorFolders,
    private readonly database: Database,
    private readonly log: Log,
    private readonly telemetry: Telemetry,
  ) {
    const count = road.workers ?? Math.min(4, availableParallelism());
    this.capacity = count * JOBS_PER_THREAD;
    this.threads = new Piscina({
      filename: join(__dirname, 'jobs.worker.js'),
      name: 'run',
      workerData: { road, databaseUrl: url, ...folders } satisfies WorkerSetup,
      minThreads: count,
      maxThreads: count,
      concurrentTasksPerWorker: JOBS_PER_THREAD,
      // A thread that waited on an atomic would not notice its idle connections closing.
      atomics: 'disabled',
    });
    this.threads.on('error', (err: unknown) => log.error({ err }, 'A worker thread failed'));
    this.duration = telemetry.meter.createHistogram('trimodal.road.job.duration', {
      ...SECONDS,
      description: 'The time of a job in the worker threads, waiting included, by kind and outcome',
    });
  }

  async run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name>> {
    if (this.threads.queueSize >= MAX_WAITING_JOBS) {
      throw new ServiceUnavailableException('Too many requests are waiting. Try again shortly');
    }
    this.migrated ||= await this.database.session(() => Promise.resolve(true));

    const span = this.telemetry.tracer.startSpan(name);
    const startedAt = performance.now();
    const outcome = (await this.threads.run({ name, input }).finally(() => span.end())) as Outcome<
      JobOutput<Name>
    >;
    const labels = { kind: name, outcome: 'failure' in outcome ? 'failure' : 'success' };
    this.duration.record((performance.now() - startedAt) / 1000, labels);
    if ('failure' in outcome) throw this.errorOf(outcome.failure);
    return outcome.output;
  }

  /**
   * The results of `work` in the order of the items. Only a few are under way or waiting to be taken, so memory
   * stays flat, and the jobs of other requests get their turns in between.
   */
  inTurn<Item, Result>(
    items: Iterable<Item> | AsyncIterable<Item>,
    work: (item: Item) => Promise<Result>,
  ): AsyncIterable<Result> {
    return pMapIterable(items, work, { concurrency: this.capacity, backpressure: 2 * this.capacity });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.threads.destroy();
  }

  private errorOf({ refusal, message, stack, code, cause }: Failure): Error {
    if (cause) this.log.warn({ problem: message, cause }, 'A source failed');
    if (refusal) return new Refusal(refusal.status, refusal.reason);
    const error = Object.assign(new Error(message), { stack, code });
    return isOutage(error) ? new DatabaseUnavailableError(error) : error;
  }
}
