import { FleetRun, type PartitionOutcome, type Plan, runPartition, tableRows } from '@trimodal/processing';
import { LRUCache } from 'lru-cache';
import { requireSessions } from '../files/require-sessions';
import { readVehicleKey } from '../requests/keys';
import { Refusal } from '../requests/refusal';
import { Sources } from '../sources/sources';
import type { WorkerContext } from '../workers/context';
import { csvOf } from './csv';
import type { ComputedPartition, ExecutionJob, Format, PlannedExecution } from './job';
import { needsOf, PartitionLoader } from './partition-loader';

/** The partitions of an execution share what its sources have decoded and looked up. */
const openSources = new LRUCache<string, Sources>({
  max: 4,
  ttl: 5000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Unlike a small `Buffer`, its result has no pool behind it that would be copied to the main thread too. */
const utf8 = new TextEncoder();

function open(context: WorkerContext, job: ExecutionJob): { sources: Sources; loader: PartitionLoader } {
  const needs = needsOf(context.plans.get(job.planKey), job);
  const sources = openSources.get(job.executionId) ?? new Sources(context, job.sources, needs.window);
  openSources.set(job.executionId, sources);
  return { sources, loader: new PartitionLoader(sources, job, needs, context.road.maxPartitionEvents) };
}

/** Checks what only the database knows, and lists the partitions. */
export async function planExecution(
  context: WorkerContext,
  { job: asked, mustBeImported }: { job: ExecutionJob; mustBeImported: string[] },
): Promise<PlannedExecution> {
  const { tenantKey, sessionIds } = asked.sources;
  const imported =
    sessionIds.length > 0 ? await requireSessions(context.pool, tenantKey, sessionIds) : undefined;
  const notImported = mustBeImported.find((id) => !imported?.get(id));
  if (notImported) {
    throw new Refusal(
      409,
      `The file session ${notImported} is not imported. Import it, or read it on the backend SOURCE_DB`,
    );
  }

  const { sources } = open(context, asked);
  const vehicleKeys = new Set<string>();
  for (const name of asked.subjects.vehicleKeys) {
    const key = readVehicleKey(name) ?? (await sources.known()).vehicleKey(name);
    if (!key)
      throw new Refusal(
        404,
        `No single vehicle is known as "${name}". GET /api/eventhub/vehicles lists their keys and aliases`,
      );
    vehicleKeys.add(key);
  }
  const job = { ...asked, subjects: { ...asked.subjects, vehicleKeys: [...vehicleKeys] } };
  return { job, partitionKeys: await open(context, job).loader.keys(), warnings: sources.warnings.list() };
}

export async function computePartition(
  context: WorkerContext,
  { job, partitionKey, formats }: { job: ExecutionJob; partitionKey: string; formats: Format[] },
): Promise<ComputedPartition> {
  const plan = context.plans.get(job.planKey);
  const { sources, loader } = open(context, job);
  const outcome = await run(plan, loader, job, partitionKey);
  const notes = { warnings: sources.warnings.list(), moduleResults: outcome?.moduleResults };
  if (!outcome) return { partitionKey, notes };
  const { partitionResult } = outcome;
  return {
    partitionKey,
    notes,
    json: formats.includes('json') ? utf8.encode(JSON.stringify(partitionResult)) : undefined,
    csv: formats.includes('csv') ? utf8.encode(csvOf(tableRows(plan, partitionResult))) : undefined,
  };
}

async function run(
  plan: Plan,
  loader: PartitionLoader,
  { execution, subjects }: ExecutionJob,
  partitionKey: string,
): Promise<PartitionOutcome | undefined> {
  // A selection of drivers takes only their share of each vehicle's events.
  const isOfVehicles = execution.partitioning.strategy === 'NONE' && subjects.driverKeys.length === 0;
  if (!plan.perVehicle || !isOfVehicles)
    return runPartition(plan, await loader.load(partitionKey), execution);
  const fleet = new FleetRun(plan, plan.perVehicle, execution);
  for await (const vehicle of loader.vehicles()) fleet.add(vehicle);
  return fleet.finish();
}
