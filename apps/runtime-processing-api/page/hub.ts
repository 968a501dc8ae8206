// The page's requests to the service.
import type { DriverComplianceResult } from '@trimodal/plans';
import type { DriverFindings, Findings } from '@trimodal/ui/driver';
import { fetchJson } from '@trimodal/ui/page';
import type { ExecutionResponse } from '../src/executions/responses';
import type { Driver, DriverList, Vehicle, VehicleList } from '../src/fleet/responses';
import { type MonthView, periodOf } from './view';

export const API = '/api/eventhub';

export interface Fleet {
  drivers: Driver[];
  vehicles: Vehicle[];
  /** What was worked out from an earlier load may be out of date. */
  loadedAtMs: number;
}

export function pathFor(tenantKey: string, path: string, query: Record<string, string> = {}): string {
  return `${API}/${path}?${new URLSearchParams({ tenantKey, ...query })}`;
}

export async function loadFleet(tenant: string, signal: AbortSignal): Promise<Fleet> {
  const [{ drivers }, { vehicles }] = await Promise.all([
    fetchJson<DriverList>(pathFor(tenant, 'drivers'), { signal }),
    fetchJson<VehicleList>(pathFor(tenant, 'vehicles'), { signal }),
  ]);
  return { drivers, vehicles, loadedAtMs: Date.now() };
}

type Subjects = { driverKeys: string[] } | { vehicleKeys: string[] };

/** The month's results by driver or vehicle. One who has no events in it has none. */
async function execute<Result>(
  processingPlanKey: string,
  view: MonthView,
  subjects: Subjects,
  signal: AbortSignal,
): Promise<Map<string, Result>> {
  const { startMs, endMs } = periodOf(view);
  const json = {
    processingPlanKey,
    sourceSelection: {
      tenantKey: view.tenant,
      occurredFrom: new Date(startMs),
      occurredTo: new Date(endMs),
      // The positions of the vehicles are not shown.
      expandVehicleEvents: false,
      ...subjects,
    },
    partitioning: { strategy: 'driverKeys' in subjects ? 'DRIVER' : 'VEHICLE', includeDebug: false },
    parameters: {
      timeZone: view.zone,
      includeExecutionModuleResults: false,
      includePartitionMetadata: false,
      includePartitionModuleResults: false,
    },
  };
  const answer = await fetchJson<ExecutionResponse<Result>>(`${API}/runtime-processing/executions`, {
    json,
    signal,
  });
  return new Map(Object.entries(answer.partitionResults).map(([key, { result }]) => [key, result]));
}

export function loadCompliance(
  view: MonthView,
  drivers: Driver[],
  signal: AbortSignal,
): Promise<Map<string, DriverComplianceResult>> {
  return execute(
    'driver-compliance-v1',
    view,
    { driverKeys: drivers.map(({ driverKey }) => driverKey) },
    signal,
  );
}

export async function loadActivities(
  view: MonthView,
  subjects: Subjects,
  signal: AbortSignal,
): Promise<Map<string, Findings>> {
  const results = await execute<Findings['workingTime']>('driver-working-time-v1', view, subjects, signal);
  const period = periodOf(view);
  return new Map(
    [...results].map(([key, { totals, days, activityIntervals, tachographEvents }]) => [
      key,
      { period, timeZone: view.zone, workingTime: { totals, days, activityIntervals, tachographEvents } },
    ]),
  );
}

/** Of those drivers who have activities in the month. */
export async function loadFindings(
  view: MonthView,
  drivers: Driver[],
  signal: AbortSignal,
): Promise<DriverFindings[]> {
  const [verdicts, activities] = await Promise.all([
    loadCompliance(view, drivers, signal),
    loadActivities(view, { driverKeys: drivers.map(({ driverKey }) => driverKey) }, signal),
  ]);
  return drivers.flatMap((driver) => {
    const [compliance, findings] = [verdicts.get(driver.driverKey), activities.get(driver.driverKey)];
    return compliance && findings ? { ...findings, driver, compliance } : [];
  });
}

/** Small enough that a large fleet's table fills as the user watches. */
const DRIVERS_A_REQUEST = 50;

export function inBatches<Item>(items: readonly Item[], size = DRIVERS_A_REQUEST): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}
