import { Injectable } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Database } from '@trimodal/database';
import { formatInstant } from '@trimodal/processing';
import type { DriverSummary, FileSummary } from '@trimodal/tachograph';
import { driverEntityIdOf, type SubjectType } from '../requests/keys';
import { downloadsOf } from './downloads';
import type { Driver, Vehicle } from './responses';

interface SubjectRow {
  key: string;
  families: string[];
  /** Its own downloads, the latest first. */
  files: FileSummary[];
}

const lastActivity = (isLong: boolean): string =>
  `(SELECT last_ms FROM records WHERE tenant_key = $1 AND owner_key = key AND is_long = ${isLong}
      AND event_domain = 'DRIVER_ACTIVITY' ORDER BY first_ms DESC LIMIT 1)`;

/** The drivers and vehicles that a tenant's events and files name. */
@Injectable()
export class Fleet {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
  ) {}

  /** A driver's name is that on their newest card: as the card gives it, or else as a vehicle unit has copied it. */
  async drivers(tenantKey: string, driverKey?: string): Promise<Driver[]> {
    const rows = await this.subjects<{ card: DriverSummary | null; last_ms: string | null }>(
      [tenantKey, 'driver', driverKey],
      `greatest(${lastActivity(false)}, ${lastActivity(true)}) AS last_ms,
       (SELECT details FROM file_subjects JOIN files USING (tenant_key, file_id)
        WHERE tenant_key = $1 AND subject_type = $2 AND subject_key = key AND details IS NOT NULL
        ORDER BY details->>'cardExpiresAt' DESC NULLS LAST, kind = 'card' DESC, last_ms DESC NULLS LAST, file_id
        LIMIT 1) AS card`,
    );
    return rows.map(({ key, card, last_ms, files, families }) => ({
      driverKey: key,
      driverEntityId: driverEntityIdOf(tenantKey, key),
      ...card,
      lastActivityAt: last_ms === null ? null : formatInstant(Number(last_ms)),
      ...downloadsOf(files, this.config.road.cardDownloadInterval),
      sourceFamilies: families,
    }));
  }

  async vehicles(tenantKey: string, vehicleKey?: string): Promise<Vehicle[]> {
    const rows = await this.subjects<{ aliases: string[] }>(
      [tenantKey, 'vehicle', vehicleKey],
      'array(SELECT alias FROM vehicle_aliases WHERE tenant_key = $1 AND vehicle_key = key ORDER BY 1) AS aliases',
    );
    return rows.map(({ key, aliases, files, families }) => ({
      vehicleKey: key,
      registration: files.at(0)?.registration,
      vin: files.at(0)?.vin,
      aliases,
      ...downloadsOf(files, this.config.road.vehicleDownloadInterval),
      sourceFamilies: families,
    }));
  }

  /** Those that have events, files or a source database. */
  async tenants(): Promise<string[]> {
    const rows = await this.database.query<{ key: string }>(
      'SELECT tenant_key AS key FROM subjects UNION SELECT tenant_key FROM files',
    );
    const configured = this.config.road.sources.map(({ tenantKey }) => tenantKey);
    return [...new Set([...rows.map(({ key }) => key), ...configured])].sort();
  }

  private subjects<More>(
    [tenantKey, type, key]: [string, SubjectType, string | undefined],
    moreColumns: string,
  ): Promise<(SubjectRow & More)[]> {
    const named = 'WHERE tenant_key = $1 AND subject_type = $2 AND ($3::text IS NULL OR subject_key = $3)';
    return this.database.query(
      `SELECT key, ${moreColumns},
         array(SELECT source_family FROM subjects
               WHERE tenant_key = $1 AND subject_type = $2 AND subject_key = key ORDER BY 1) AS families,
         array(SELECT summary FROM files WHERE tenant_key = $1 AND kind = $4 AND owner_key = key
               ORDER BY summary->>'downloadedAt' DESC NULLS LAST) AS files
       FROM (SELECT subject_key AS key FROM subjects ${named} UNION SELECT subject_key FROM file_subjects ${named}) AS keys
       ORDER BY key`,
      [tenantKey, type, key, type === 'driver' ? 'card' : 'vu'],
    );
  }
}
