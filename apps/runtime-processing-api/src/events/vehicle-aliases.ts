import { plainSpelling } from '../requests/keys';
import type { Sql } from '../tables/sql';

/** VINs and telematics ids. A vehicle can get another plate, so the latest sighting of each counts. */
export class VehicleAliases {
  private readonly sightings = new Map<string, { alias: string; vehicleKey: string; seenMs: number }>();

  add(name: unknown, vehicleKey: string, seenMs: number): void {
    const alias = typeof name === 'string' ? plainSpelling(name) : '';
    // An unset or anonymised VIN is all zeros or all stars.
    if (/^0*$/.test(alias) || (this.sightings.get(alias)?.seenMs ?? -Infinity) > seenMs) return;
    this.sightings.set(alias, { alias, vehicleKey, seenMs });
  }

  async save(sql: Sql, tenantKey: string): Promise<void> {
    if (this.sightings.size === 0) return;
    await sql.query(
      `INSERT INTO vehicle_aliases AS known
       SELECT $1, * FROM json_to_recordset($2) AS seen (alias text, "vehicleKey" text, "seenMs" bigint) ORDER BY alias
       ON CONFLICT (tenant_key, alias) DO UPDATE SET vehicle_key = excluded.vehicle_key, seen_ms = excluded.seen_ms
       WHERE excluded.seen_ms > known.seen_ms`,
      [tenantKey, JSON.stringify([...this.sightings.values()])],
    );
  }
}

/** After files were deleted. */
export async function forgetUnusedAliases(sql: Sql, tenantKey: string): Promise<void> {
  await sql.query(
    `DELETE FROM vehicle_aliases WHERE tenant_key = $1 AND vehicle_key NOT IN (
       SELECT subject_key FROM subjects WHERE tenant_key = $1 AND subject_type = 'vehicle'
       UNION SELECT subject_key FROM file_subjects WHERE tenant_key = $1 AND subject_type = 'vehicle')`,
    [tenantKey],
  );
}
