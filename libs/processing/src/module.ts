import type { EventDomain, RuntimeEvent } from '@trimodal/events';
import type { Execution } from './execution';
import type { Parameter } from './parameters';
import type { Span } from './time';

export const PARTITIONING_STRATEGIES = ['DRIVER', 'VEHICLE', 'NONE'] as const;
export type PartitioningStrategy = (typeof PARTITIONING_STRATEGIES)[number];

export interface Partitioning {
  strategy: PartitioningStrategy;
  /** Also return drivers found only through a shared vehicle, and empty partitions. */
  includeAllPartitions: boolean;
  /** Give a vehicle-only event to the driver who used the vehicle then. */
  attachVehicleEvidence: boolean;
  vehicleEvidencePaddingMinutes: number;
  includeDebug: boolean;
}

/** What a plan and its modules know about the partition at hand. */
export interface PartitionContext {
  /** The driver's key, the vehicle's key, or `ALL`. */
  partitionKey: string;
  partitioning: Partitioning;
  /** What the result is about. Events reach beyond it: compute on all of them, and clip last. */
  period: Span;
  /** In time order, each once. A driver's partition also holds the vehicle-only events of their vehicles. */
  events: readonly RuntimeEvent[];
  /** How many repeats and older versions of `events` were left out. */
  duplicateEventCount: number;
  parameter<Value>(definition: Parameter<Value>): Value;
  /** The output of a module that ran earlier in the plan. */
  outputOf<Output>(module: Module<Output> | string): Output;
}

export interface ModuleContext extends PartitionContext {
  warn(message: string): void;
  /** Adds to a figure of the module's `metadata`. The execution's figures are the sums over its partitions. */
  count(name: string, amount: number): void;
}

export type ModuleEngine = 'EPL' | 'TYPESCRIPT';

/** One step of a plan. It changes neither the events nor the output of other modules. */
export interface Module<Output = unknown> {
  key: string;
  engine: ModuleEngine;
  description: string;
  /** The parameters that it reads, which thereby become the plan's. */
  parameters?: readonly Parameter[];
  /** The modules whose output it reads. An operator's plan gets them without listing them. */
  needs?: readonly Module[];
  /** Where its output is a list of rows that can be the main table of an operator's plan. */
  columns?: readonly string[];
  run(context: ModuleContext): Output;
}

/** What must be loaded for a plan. */
export interface PlanInput {
  domains: readonly EventDomain[];
  /**
   * How far to load before and after the period. Where an interval crosses an edge of the period,
   * this counts from the far end of that interval and of the neighbours that it merges with.
   */
  beforeMs: number;
  afterMs: number;
  /** For a plan that at times needs more: load back to this instant, if it is earlier than the margin reaches. */
  earliestMs?(execution: Execution): number;
}

export type TableCell = string | number | boolean | null | undefined;

/** A plan's main table, for CSV. */
export interface PlanTable<Result> {
  columns: readonly string[];
  /** One object a row, read by the names of `columns`. */
  rows(result: Result): readonly object[];
}

export interface Plan<Result extends object = object> {
  key: string;
  aliases: readonly string[];
  description: string;
  /** The first is the default. */
  strategies: readonly PartitioningStrategy[];
  input: PlanInput;
  /** In the order in which they run. */
  modules: readonly Module[];
  /**
   * One of `modules`, whose list is all that the later ones and `result` read, and to which each vehicle adds by itself.
   * Strategy `NONE` then needs the events of only one vehicle at a time.
   */
  perVehicle?: Module<unknown[]>;
  /** Parameters that only `result` reads. */
  parameters?: readonly Parameter[];
  /** Turns the modules' outputs into what the response shows. */
  result(context: PartitionContext): Result;
  table: PlanTable<Result>;
}
