import { type OperatorFile, operatorPlans, type Plan, PlanRegistry } from '@trimodal/processing';
import { placeClusteringPlan } from './clustering/plan';
import { driverCompliancePlan } from './compliance/plan';
import { driverVehicleCorrelationPlan } from './correlation/plan';
import { operatorEplModule } from './operator/operator-module';
import { driverSettlementPlan } from './settlement/plan';
import { vehicleStopPlan } from './stops/plan';
import { vehicleTripPlan } from './trips/plan';
import { DriverWorkingTimeProcessingCore } from './working-time/plan';

const BUILT_IN_PLANS: Plan[] = [
  DriverWorkingTimeProcessingCore,
  driverCompliancePlan,
  vehicleTripPlan,
  vehicleStopPlan,
  driverSettlementPlan,
  driverVehicleCorrelationPlan,
  placeClusteringPlan,
];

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
