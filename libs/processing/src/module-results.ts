import type { Module, ModuleEngine, Plan } from './module';

/** Past this, warnings are only counted, so that a response does not grow with the faults of a fleet. */
const MAX_WARNINGS = 100;

export interface ModuleResult {
  engine: ModuleEngine;
  /** `SKIPPED` when there was no partition to run on. */
  status: 'SUCCESS' | 'WARNING' | 'SKIPPED';
  /** The first 100. `metadata.omittedWarnings` counts the rest. */
  warnings: string[];
  /** What the module counted. */
  metadata: Record<string, number>;
}

/** By module key, in the order in which the modules ran. */
export type ModuleResults = Record<string, ModuleResult>;

export function newModuleResult({ engine }: Module, status: ModuleResult['status']): ModuleResult {
  return { engine, status, warnings: [], metadata: {} };
}

export function addCount(result: ModuleResult, name: string, amount: number): void {
  result.metadata[name] = (result.metadata[name] ?? 0) + amount;
}

export function addWarning(result: ModuleResult, message: string): void {
  result.status = 'WARNING';
  if (result.warnings.length < MAX_WARNINGS) result.warnings.push(message);
  else addCount(result, 'omittedWarnings', 1);
}

/** Folds the module results of partitions into those of their execution, in constant memory. */
export class ExecutionSummary {
  readonly moduleResults: ModuleResults;

  constructor(plan: Plan) {
    this.moduleResults = Object.fromEntries(
      plan.modules.map((module) => [module.key, newModuleResult(module, 'SKIPPED')]),
    );
  }

  add(partitionKey: string, moduleResults: ModuleResults): void {
    for (const [key, { warnings, metadata }] of Object.entries(moduleResults)) {
      const total = this.moduleResults[key];
      if (total.status === 'SKIPPED') total.status = 'SUCCESS';
      addCount(total, 'partitions', 1);
      for (const [name, amount] of Object.entries(metadata)) addCount(total, name, amount);
      for (const warning of warnings) addWarning(total, `${partitionKey}: ${warning}`);
    }
  }

  /** The modules' warnings, for the top of a response, where no shaping flag hides them. */
  get warnings(): string[] {
    return Object.entries(this.moduleResults).flatMap(([key, { warnings, metadata }]) =>
      metadata.omittedWarnings
        ? [...warnings, `${key} gave ${metadata.omittedWarnings} more warnings`]
        : warnings,
    );
  }
}
