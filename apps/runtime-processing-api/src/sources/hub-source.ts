import type { SourceFamily } from '@trimodal/events';
import { DAY_MS } from '@trimodal/processing';
import { ownerKeyOf } from '../events/identity';
import { packed, PACKED_COLUMNS, unpackRecords } from '../events/packing';
import type { WorkerContext } from '../workers/context';
import { type RecordQuery, refuseTooManyEvents, type Source, type SourceRecord } from './source';

/** The two halves each read one range of an index. */
function selectRecords(column: 'owner_key' | 'vehicle_key'): string {
  const touching = `SELECT ${PACKED_COLUMNS} FROM records
    WHERE tenant_key = $1 AND ${column} = $2 AND last_ms >= $3 AND first_ms < $4
      AND source_family = ANY ($5) AND event_domain = ANY ($6)`;
  return packed(
    `${touching} AND is_long UNION ALL ${touching} AND NOT is_long AND first_ms >= $3 - ${DAY_MS} LIMIT $7`,
  );
}

const BY_OWNER = { name: 'records by owner', text: selectRecords('owner_key') };
const BY_VEHICLE = { name: 'records by vehicle', text: selectRecords('vehicle_key') };
const KEYS = {
  name: 'keys of subjects',
  text: `SELECT json_agg(subject_key) AS keys FROM subjects
         WHERE tenant_key = $1 AND subject_type = $2 AND source_family = ANY ($3)`,
};

/** What was imported or sent to the hub. */
export class HubSource implements Source {
  /** Where only cards are imported there is none, and no driver's vehicle needs to be looked up. */
  private vehiclesWithOwnRecords?: Set<string>;

  constructor(
    private readonly context: WorkerContext,
    private readonly tenantKey: string,
    private readonly families: readonly SourceFamily[],
  ) {}

  async keys(type: RecordQuery['of']): Promise<string[]> {
    const [{ keys }] = await this.context.pool.query<{ keys: string[] | null }>({ ...KEYS }, [
      this.tenantKey,
      type,
      this.families,
    ]);
    return keys ?? [];
  }

  async load({ of, key, window, domains }: RecordQuery): Promise<SourceRecord[]> {
    if (of === 'vehicleOnly') {
      this.vehiclesWithOwnRecords ??= new Set(await this.keys(of));
      if (!this.vehiclesWithOwnRecords.has(key)) return [];
    }
    const limit = this.context.road.maxPartitionEvents;
    const [{ count, text }] = await this.context.pool.query<{ count: number; text: string }>(
      { ...(of === 'vehicle' ? BY_VEHICLE : BY_OWNER) },
      [
        this.tenantKey,
        of === 'vehicleOnly' ? ownerKeyOf({ vehicleKey: key }) : key,
        Math.floor(window.startMs),
        Math.ceil(window.endMs),
        this.families,
        domains,
        limit + 1,
      ],
    );
    refuseTooManyEvents(count, limit);
    return unpackRecords(text);
  }
}
