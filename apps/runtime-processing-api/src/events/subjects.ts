import type { RuntimeEvent } from '@trimodal/events';
import type { Sql } from '../tables/sql';
import { VehicleAliases } from './vehicle-aliases';

/** The drivers, vehicles and aliases that some events name. */
export class NamedSubjects {
  /** Each is a type, a key and a family, joined by line breaks. */
  private readonly subjects = new Set<string>();
  readonly aliases = new VehicleAliases();

  add({ driverKey, vehicleKey, sourceFamily, attributes, occurredAtMs }: RuntimeEvent): void {
    if (driverKey) this.subjects.add(`driver\n${driverKey}\n${sourceFamily}`);
    if (!vehicleKey) return;
    this.subjects.add(`vehicle\n${vehicleKey}\n${sourceFamily}`);
    if (!driverKey) this.subjects.add(`vehicleOnly\n${vehicleKey}\n${sourceFamily}`);
    this.aliases.add(attributes?.vin, vehicleKey, occurredAtMs);
    this.aliases.add(attributes?.telematicsId, vehicleKey, occurredAtMs);
  }

  /** Also locks them, in key order. Writers of the same records thus take turns, and never deadlock. */
  async save(sql: Sql, tenantKey: string): Promise<void> {
    await sql.query(
      `INSERT INTO subjects
       SELECT $1, part[1], part[2], part[3] FROM unnest($2::text[]) AS line, string_to_array(line, E'\\n') AS part
       ORDER BY 2, 3, 4
       ON CONFLICT ON CONSTRAINT subjects_pkey DO UPDATE SET tenant_key = $1 WHERE false`,
      [tenantKey, [...this.subjects]],
    );
    await this.aliases.save(sql, tenantKey);
  }
}

/** After records were deleted. */
export async function forgetUnnamedSubjects(sql: Sql, tenantKey: string): Promise<void> {
  await sql.query(
    `DELETE FROM subjects s WHERE tenant_key = $1 AND NOT CASE subject_type
       WHEN 'driver' THEN EXISTS (
         SELECT FROM records WHERE tenant_key = $1 AND owner_key = s.subject_key AND source_family = s.source_family)
       WHEN 'vehicleOnly' THEN EXISTS (
         SELECT FROM records
         WHERE tenant_key = $1 AND owner_key = 'v' || s.subject_key AND source_family = s.source_family)
       ELSE EXISTS (
         SELECT FROM records WHERE tenant_key = $1 AND vehicle_key = s.subject_key AND source_family = s.source_family)
     END`,
    [tenantKey],
  );
}
