import type { RuntimeEvent } from '@trimodal/events';
import { driverCompliancePlan, DriverWorkingTimeProcessingCore } from '@trimodal/plans';
import { partitionOf, type Plan, prepareExecution, runPartition, type Span } from '@trimodal/processing';
import type { DriverFindings, Findings } from '@trimodal/ui/driver';
import { periodOf, type Scope } from './scope';
import type { Driver, Vehicle } from './subjects';

/** Nothing for a driver who has no activity in the scope. */
export function examineDriver(driver: Driver, scope: Scope): DriverFindings | undefined {
  const { identity } = driver;
  const events = driver.events();
  const period = periodOf(events, scope);
  if (!period) return undefined;
  const run = runnerFor('DRIVER', identity.driverKey, events, period, scope);
  return {
    driver: identity,
    period,
    timeZone: scope.timeZone,
    workingTime: run(DriverWorkingTimeProcessingCore),
    compliance: run(driverCompliancePlan),
  };
}

export function examineVehicle(vehicle: Vehicle, scope: Scope): Findings | undefined {
  const events = vehicle.events();
  const period = periodOf(events, scope);
  if (!period) return undefined;
  const run = runnerFor('VEHICLE', vehicle.identity.vehicleKey, events, period, scope);
  return { period, timeZone: scope.timeZone, workingTime: run(DriverWorkingTimeProcessingCore) };
}

function runnerFor(
  strategy: 'DRIVER' | 'VEHICLE',
  key: string,
  events: readonly RuntimeEvent[],
  period: Span,
  { timeZone }: Scope,
): <Result extends object>(plan: Plan<Result>) => Result {
  const partitioning = { strategy, includeAllPartitions: true, includeDebug: false };
  const partition = partitionOf(key, events, strategy);
  return (plan) => {
    const execution = prepareExecution(plan, { period, partitioning, parameters: { timeZone } });
    return runPartition(plan, partition, execution)!.partitionResult.result;
  };
}
