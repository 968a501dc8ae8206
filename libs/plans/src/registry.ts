import { type OperatorFile, operatorPlans, type Plan, PlanRegistry } from '@trimodal/processing';
import { driverCompliancePlan } from './compliance/plan';
import { operatorEplModule } from './operator/operator-module';
import { DriverWorkingTimeProcessingCore } from './working-time/plan';

const BUILT_IN_PLANS: Plan[] = [DriverWorkingTimeProcessingCore, driverCompliancePlan];

/**
 * The built-in plans, and those of the operator's folder.
 *
 * @throws an Error that names the file at fault
 */
export function createPlanRegistry(operatorFiles: readonly OperatorFile[] = []): PlanRegistry {
  const modules = BUILT_IN_PLANS.flatMap((plan) => plan.modules);
  return new PlanRegistry([
    ...BUILT_IN_PLANS,
    ...operatorPlans(operatorFiles, { modules, eplModule: operatorEplModule }),
  ]);
}
