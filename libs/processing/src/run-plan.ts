import type { RuntimeEvent } from '@trimodal/events';
import { type ExecutionRequest, prepareExecution } from './execution';
import type { Plan } from './module';
import { ExecutionSummary, type ModuleResults } from './module-results';
import { partitionEvents, type Selection } from './partition';
import { type PartitionResult, runPartition } from './run-partition';
import { SHAPING } from './shaping';

export interface PlanResult<Result = object> {
  processingPlanKey: string;
  warnings: string[];
  moduleResults?: ModuleResults;
  partitionResults: Record<string, PartitionResult<Result>>;
}

/**
 * Runs a plan on events that are all in memory. To keep only one partition there at a time, call its pieces:
 * `prepareExecution`, then `runPartition` for each, adding the outcomes to an `ExecutionSummary`.
 *
 * @throws InvalidRequestError
 */
export function runPlan<Result extends object>(
  plan: Plan<Result>,
  events: readonly RuntimeEvent[],
  request: ExecutionRequest & Selection,
): PlanResult<Result> {
  const execution = prepareExecution(plan, request);
  const summary = new ExecutionSummary(plan);
  const results: PartitionResult<Result>[] = [];
  for (const partition of partitionEvents(events, execution.partitioning, request)) {
    const outcome = runPartition(plan, partition, execution);
    if (!outcome) continue;
    summary.add(partition.key, outcome.moduleResults);
    results.push(outcome.partitionResult);
  }
  const showsModules = execution.parameters[SHAPING.executionModuleResults.name] === true;
  return {
    processingPlanKey: plan.key,
    warnings: summary.warnings,
    ...(showsModules && { moduleResults: summary.moduleResults }),
    partitionResults: Object.fromEntries(results.map((result) => [result.partitionKey, result])),
  };
}
