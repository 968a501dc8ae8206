import type { Execution } from './execution';
import { formatInstant } from './format-instant';
import type { Module, PartitionContext, PartitioningStrategy, Plan } from './module';
import { addCount, addWarning, type ModuleResults, newModuleResult } from './module-results';
import { orderEvents } from './order-events';
import type { Parameter } from './parameters';
import { isEmptyPartition, type Partition } from './partition';
import { SHAPING } from './shaping';

export interface PartitionMetadata {
  strategy: PartitioningStrategy;
  /** @format date-time */
  occurredFrom: string;
  /** @format date-time */
  occurredTo: string;
  /** The distinct events that the plan read, those around the period included. */
  eventCount: number;
  /** Repeats and older versions of those events. */
  duplicateEventCount: number;
  sourceFamilies: string[];
}

export interface PartitionResult<Result = object> {
  partitionKey: string;
  metadata?: PartitionMetadata;
  moduleResults?: ModuleResults;
  result: Result;
}

export interface PartitionOutcome<Result = object> {
  /** For the response: shaped as the execution asks. */
  partitionResult: PartitionResult<Result>;
  /** For the `ExecutionSummary`, whatever the shaping. */
  moduleResults: ModuleResults;
}

/** Runs a plan on one partition. An empty partition gives nothing, unless the execution includes all. */
export function runPartition<Result extends object>(
  plan: Plan<Result>,
  partition: Partition,
  execution: Execution,
): PartitionOutcome<Result> | undefined {
  const { period, partitioning } = execution;
  const domains = new Set(plan.input.domains);
  const read = partition.events.filter((event) => domains.has(event.eventDomain));
  const ordered = { key: partition.key, events: orderEvents(read) };
  if (!partitioning.includeAllPartitions && isEmptyPartition(ordered, partitioning.strategy, period)) return;

  const { context, moduleResults } = runModules(
    plan.modules,
    ordered,
    read.length - ordered.events.length,
    execution,
  );
  const partitionResult = {
    partitionKey: partition.key,
    ...(context.parameter(SHAPING.partitionMetadata) && { metadata: metadataOf(context) }),
    ...(context.parameter(SHAPING.partitionModuleResults) && { moduleResults }),
    result: plan.result(context),
  };
  return { partitionResult, moduleResults };
}

function runModules(
  modules: readonly Module[],
  { key: partitionKey, events }: Partition,
  duplicateEventCount: number,
  { period, partitioning, parameters }: Execution,
): { context: PartitionContext; moduleResults: ModuleResults } {
  const outputs = new Map<string, unknown>();
  const context: PartitionContext = {
    partitionKey,
    partitioning,
    period,
    events,
    duplicateEventCount,
    parameter: <Value>({ name }: Parameter<Value>) => {
      if (!(name in parameters)) throw new Error(`No module of the plan declares the parameter ${name}`);
      return parameters[name] as Value;
    },
    outputOf: <Output>(module: Module<Output> | string) => {
      const key = typeof module === 'string' ? module : module.key;
      if (!outputs.has(key)) throw new Error(`The module ${key} must come earlier in the plan`);
      return outputs.get(key) as Output;
    },
  };

  const moduleResults: ModuleResults = {};
  for (const module of modules) {
    const result = newModuleResult(module, 'SUCCESS');
    const output = module.run({
      ...context,
      warn: (message) => addWarning(result, message),
      count: (name, amount) => addCount(result, name, amount),
    });
    outputs.set(module.key, output);
    moduleResults[module.key] = result;
  }
  return { context, moduleResults };
}

function metadataOf({
  partitioning,
  period,
  events,
  duplicateEventCount,
}: PartitionContext): PartitionMetadata {
  return {
    strategy: partitioning.strategy,
    occurredFrom: formatInstant(period.startMs),
    occurredTo: formatInstant(period.endMs),
    eventCount: events.length,
    duplicateEventCount,
    sourceFamilies: [...new Set(events.map((event) => event.sourceFamily))].sort(),
  };
}
