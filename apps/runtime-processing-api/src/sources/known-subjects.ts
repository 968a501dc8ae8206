import { withoutNation } from '@trimodal/events';
import { groupBy } from '@trimodal/processing';
import { plainSpelling, readVehicleKey, type SubjectType } from '../requests/keys';
import type { Sql } from '../tables/sql';

export interface KnownSubject {
  type: SubjectType;
  key: string;
  /** Only telematics has named it, so its nation may be a guess. */
  guessed: boolean;
}

/** A tenant's drivers and vehicles, for finding the key of a card number, plate or alias that has no nation. */
export class KnownSubjects {
  private readonly byName: Map<string, KnownSubject[]>;

  constructor(
    subjects: readonly KnownSubject[],
    private readonly aliases = new Map<string, string>(),
  ) {
    this.byName = groupBy(subjects, ({ type, key }) => `${type} ${withoutNation(key)}`);
  }

  /** Those of the hub's events and files, and `others`. */
  static async of(sql: Sql, tenantKey: string, others: readonly KnownSubject[] = []): Promise<KnownSubjects> {
    const subjects = await sql.query<KnownSubject>(
      `SELECT subject_type AS type, subject_key AS key, source_family = 'YELLOWFOX_DB' AS guessed
       FROM subjects WHERE tenant_key = $1
       UNION SELECT subject_type, subject_key, false FROM file_subjects WHERE tenant_key = $1`,
      [tenantKey],
    );
    const aliases = await sql.query<{ alias: string; key: string }>(
      'SELECT alias, vehicle_key AS key FROM vehicle_aliases WHERE tenant_key = $1',
      [tenantKey],
    );
    return new KnownSubjects(
      [...subjects, ...others],
      new Map(aliases.map(({ alias, key }) => [alias, key])),
    );
  }

  /** The one driver whose card has these first 14 characters. */
  driver(cardNumber: string): KnownSubject | undefined {
    return this.theOne('driver', cardNumber.slice(0, 14));
  }

  /** The vehicle with this key, VIN or telematics id, or else the one with this plate. */
  vehicleKey(name: string): string | undefined {
    const plain = plainSpelling(name);
    return readVehicleKey(name) ?? this.aliases.get(plain) ?? this.theOne('vehicle', plain)?.key;
  }

  private theOne(type: SubjectType, name: string): KnownSubject | undefined {
    const namesakes = this.byName.get(`${type} ${name}`) ?? [];
    const certain = namesakes.filter(({ guessed }) => !guessed);
    const best = certain.length > 0 ? certain : namesakes;
    return best.every(({ key }) => key === best[0].key) ? best[0] : undefined;
  }
}
