import type { Execution } from './execution';
import type { Module, Plan } from './module';
import { addCount, addWarning, type ModuleResults, newModuleResult } from './module-results';
import { isEmptyPartition, type Partition, WHOLE_PARTITION_KEY } from './partition';
import { type PartitionOutcome, runPartition } from './run-partition';
import { SHAPING } from './shaping';

/** Computes the one partition of strategy `NONE` from one vehicle after another, keeping only `plan.perVehicle`'s lists. */
export class FleetRun<Result extends object> {
  private readonly items: unknown[][] = [];
  private readonly earlier: readonly Module[];
  private readonly moduleResults: ModuleResults;
  private readonly counts = { eventCount: 0, duplicateEventCount: 0 };
  private readonly families = new Set<string>();
  private isEmpty = true;

  constructor(
    private readonly plan: Plan<Result>,
    private readonly perVehicle: Module<unknown[]>,
    private readonly execution: Execution,
  ) {
    this.earlier = plan.modules.slice(0, plan.modules.indexOf(perVehicle) + 1);
    this.moduleResults = Object.fromEntries(
      this.earlier.map((one) => [one.key, newModuleResult(one, 'SUCCESS')]),
    );
  }

  add(vehicle: Partition): void {
    const { period, partitioning, parameters } = this.execution;
    const { partitionResult, moduleResults } = runPartition<object>(
      { ...this.plan, modules: this.earlier, result: (context) => context.outputOf(this.perVehicle) },
      vehicle,
      {
        period,
        partitioning: { ...partitioning, strategy: 'VEHICLE', includeAllPartitions: true },
        parameters: { ...parameters, [SHAPING.partitionMetadata.name]: true },
      },
    )!;
    const { eventCount, duplicateEventCount, sourceFamilies } = partitionResult.metadata!;
    this.items.push(partitionResult.result as unknown[]);
    this.isEmpty &&= isEmptyPartition({ ...vehicle, key: WHOLE_PARTITION_KEY }, 'NONE', period);
    this.counts.eventCount += eventCount;
    this.counts.duplicateEventCount += duplicateEventCount;
    for (const family of sourceFamilies) this.families.add(family);
    for (const [key, { warnings, metadata }] of Object.entries(moduleResults)) {
      for (const warning of warnings) addWarning(this.moduleResults[key], warning);
      for (const [name, amount] of Object.entries(metadata)) addCount(this.moduleResults[key], name, amount);
    }
  }

  /** As `runPartition` would give it. */
  finish(): PartitionOutcome<Result> | undefined {
    const { plan, execution } = this;
    if (this.isEmpty && !execution.partitioning.includeAllPartitions) return undefined;
    const gathered = { ...this.perVehicle, run: () => this.items.flat() };
    const last = runPartition(
      { ...plan, modules: [gathered, ...plan.modules.slice(this.earlier.length)] },
      { key: WHOLE_PARTITION_KEY, events: [] },
      { ...execution, partitioning: { ...execution.partitioning, includeAllPartitions: true } },
    )!;
    const moduleResults = Object.fromEntries(
      plan.modules.map(({ key }) => [key, this.moduleResults[key] ?? last.moduleResults[key]]),
    );
    const { partitionResult } = last;
    partitionResult.moduleResults &&= moduleResults;
    partitionResult.metadata &&= {
      ...partitionResult.metadata,
      ...this.counts,
      sourceFamilies: [...this.families].sort(),
    };
    return { partitionResult, moduleResults };
  }
}
