import { readRootKeys } from '@trimodal/tachograph';
import Piscina from 'piscina';
import { Refusal } from '../requests/refusal';
import type { WorkerContext, WorkerSetup } from './context';
import { type Failure, type JobName, JOBS, type Outcome } from './jobs';
import { plansOf } from './operator-folders';
import { WorkerPool } from './worker-pool';

const setup = Piscina.workerData as WorkerSetup;

const context = plansOf(setup).then((plans): WorkerContext => ({
  road: setup.road,
  pool: new WorkerPool(setup.databaseUrl),
  plans,
  rootKeys: readRootKeys(setup.rootKeyFiles),
}));

export async function run({ name, input }: { name: JobName; input: never }): Promise<Outcome<unknown>> {
  try {
    return { output: await JOBS[name](await context, input) };
  } catch (error) {
    return { failure: describe(error as Error) };
  }
}

function describe(error: Error & { code?: string }): Failure {
  const { message, stack, code, cause } = error;
  const refusal = error instanceof Refusal ? { status: error.status, reason: error.reason } : undefined;
  return { message, stack, code, refusal, cause: cause instanceof Error ? String(cause) : undefined };
}
