import assert from 'node:assert/strict';
import { fillYellowFox } from '@trimodal/cli/demo-yellowfox';
import layout from '@trimodal/schemas/sources/postgresql/tachograph.sql';
import { type Fleet, generateFleet } from '@trimodal/tachograph/generate';
import { type Answer, trueDriveSeconds } from '@trimodal/testing/road';
import type { Hub } from './probe';

export const MAY = { occurredFrom: '2026-05-01T00:00:00Z', occurredTo: '2026-06-01T00:00:00Z' };
const MINUTES_BETWEEN_POSITIONS = 15;

/** A month of a haulier, which is also put into both source databases. */
export async function haulier({ box, seed, sized }: Hub): Promise<Fleet> {
  const fleet = generateFleet({
    drivers: sized(20),
    seed,
    from: '2026-05-01',
    to: '2026-06-01',
    infringements: true,
  });
  const vehicles = fleet.vehicles.map((one) => ({
    ...one,
    positions: () => one.positions(MINUTES_BETWEEN_POSITIONS),
  }));
  await fillYellowFox(box.config.database.url, { ...fleet, vehicles });

  const rows = fleet.drivers.flatMap((driver) =>
    driver.timeline().map((one) => ({ ...one, driverKey: driver.driverKey })),
  );
  await box.sql(layout);
  await box.sql(
    `INSERT INTO tachograph_records (row_id, event_type, started_at, ended_at, driver_key, vehicle_key, card_slot)
     SELECT row_number() OVER (), *, 'DRIVER' FROM json_to_recordset($1) AS activities (
       "activityType" text, "startedAt" timestamptz, "endedAt" timestamptz, "driverKey" text, "vehicleKey" text)`,
    [JSON.stringify(rows)],
  );
  return fleet;
}

/** Checks a working-time answer against what each of the drivers really drove. */
export function checkDriving({ status, body }: Answer, drivers: Fleet['drivers']): void {
  if (status !== 200) throw new Error(`The execution answered ${status}: ${JSON.stringify(body)}`);
  const { partitionResults } = body as {
    partitionResults: Record<string, { result: { totals: { driveSeconds: number } } }>;
  };
  assert.deepEqual(
    new Map(Object.entries(partitionResults).map(([key, { result }]) => [key, result.totals.driveSeconds])),
    new Map(drivers.map((driver) => [driver.driverKey, trueDriveSeconds(driver, MAY)])),
  );
}
