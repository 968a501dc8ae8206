import { readCardActivities } from '../card-activities/read-card-activities';
import { receiveEvents } from '../events/receive-events';
import { computePartition, planExecution } from '../executions/execution-jobs';
import { importFile } from '../files/import-file';
import { storeFile } from '../files/store-file';
import { importSource } from '../sources/import-source';

/** All that runs off the event loop. Each takes the thread's context and plain data, and gives plain data. */
export const JOBS = {
  computePartition,
  importFile,
  importSource,
  planExecution,
  readCardActivities,
  receiveEvents,
  storeFile,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** An error as data, because one that crosses threads loses all but its message. */
export interface Failure {
  message: string;
  stack?: string;
  code?: string;
  refusal?: { status: number; reason: string | string[] };
  /** For the log alone: it may name hosts and users. */
  cause?: string;
}

export type Outcome<Output> = { output: Output } | { failure: Failure };
