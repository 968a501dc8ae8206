import { parametersOf } from './execution';
import type { ModuleEngine, PartitioningStrategy, Plan } from './module';

export interface PlanDescription {
  processingPlanKey: string;
  aliases: string[];
  description: string;
  modules: { moduleKey: string; engine: ModuleEngine; description: string }[];
  /** The first is the default. */
  partitioningStrategies: PartitioningStrategy[];
  parameters: { name: string; type: string; default: unknown; description: string }[];
}

export class UnknownPlanError extends Error {}

/** Finds plans by key or alias. */
export class PlanRegistry {
  private readonly byName = new Map<string, Plan>();

  constructor(readonly plans: readonly Plan[]) {
    for (const plan of plans) {
      for (const name of [plan.key, ...plan.aliases]) {
        if (this.byName.has(name)) throw new Error(`Two plans are named ${name}`);
        this.byName.set(name, plan);
      }
    }
  }

  /** @throws UnknownPlanError */
  get(name: string): Plan {
    const plan = this.byName.get(name);
    if (plan) return plan;
    throw new UnknownPlanError(
      `There is no plan ${name}. The plans are ${[...this.byName.keys()].join(', ')}`,
    );
  }

  describe(): PlanDescription[] {
    return this.plans.map((plan) => ({
      processingPlanKey: plan.key,
      aliases: [...plan.aliases],
      description: plan.description,
      modules: plan.modules.map(({ key, engine, description }) => ({ moduleKey: key, engine, description })),
      partitioningStrategies: [...plan.strategies],
      parameters: parametersOf(plan).map(({ name, type, default: value, description }) => ({
        name,
        type,
        default: value,
        description,
      })),
    }));
  }
}
