import type { Span } from '@trimodal/processing';
import { readDriverKey, readVehicleKey, type SubjectType } from '../../requests/keys';
import { answers, type RecordQuery, refuseTooManyEvents, type Source, type SourceRecord } from '../source';
import { type Cell, columnList, textOf } from './cells';
import type { Select, SourceConnection } from './connection';
import { readTachographRow, TACHOGRAPH_COLUMNS, type TachographRow } from './tachograph-row';

/** The operator's tachograph database, which has one row for each record. */
export class TachographSource implements Source {
  constructor(
    private readonly connection: SourceConnection,
    private readonly maxRows: number,
    private readonly warn: (text: string) => void,
  ) {}

  async keys(type: SubjectType, window: Span): Promise<string[]> {
    const rows = await this.connection.read<{ subject_key: Cell }>((all) =>
      this.touching(all, window).select(`${type}_key`, 'subject_key').distinct(),
    );
    const keys = rows.flatMap((row) => textOf(row.subject_key) ?? []);
    return keys.filter((key) => this.isWellSpelled(type, key));
  }

  async load(query: RecordQuery): Promise<SourceRecord[]> {
    const { of, key, window } = query;
    const subject = {
      driver: 'driver_key = :key',
      vehicle: 'vehicle_key = :key',
      vehicleOnly: "vehicle_key = :key AND COALESCE(driver_key, '') = ''",
    }[of];
    const rows = await this.connection.read<TachographRow>((all) =>
      this.touching(all, window)
        .select(columnList(TACHOGRAPH_COLUMNS))
        .andWhere(subject, { key })
        .limit(this.maxRows + 1),
    );
    refuseTooManyEvents(rows.length, this.maxRows);
    return rows.flatMap((row) => {
      const { record, problems } = readTachographRow(row);
      if (!record)
        this.warn(`TACHOGRAPH_DB: the row ${textOf(row.row_id)} is left out: ${problems.join('; ')}`);
      const vehicleKey = textOf(row.vehicle_key);
      if (vehicleKey && vehicleKey !== record?.event.vehicleKey) this.isWellSpelled('vehicle', vehicleKey);
      return record && answers(record, query) ? [record] : [];
    });
  }

  private touching(rows: Select, { startMs, endMs }: Span): Select {
    return rows.where(
      'started_at < :windowEnd AND (ended_at >= :windowStart OR started_at >= :windowStart)',
      {
        windowStart: this.connection.time(startMs),
        windowEnd: this.connection.time(endMs),
      },
    );
  }

  /** Rows are looked up by their keys, so one that is spelled another way would never be found. */
  private isWellSpelled(type: SubjectType, key: string): boolean {
    const proper = (type === 'driver' ? readDriverKey : readVehicleKey)(key);
    if (proper !== key) {
      const remedy = proper ? `must be spelled ${proper}` : 'has no nation';
      this.warn(`TACHOGRAPH_DB: rows are missed, because the ${type}_key "${key}" ${remedy}`);
    }
    return proper === key;
  }
}
