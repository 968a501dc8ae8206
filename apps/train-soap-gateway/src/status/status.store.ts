import { Injectable } from '@nestjs/common';
import { Database } from '@trimodal/database';
import type { TrainStatus } from '@trimodal/schemas/train-info.generated';
import { Freshness } from './freshness';
import { breakTie } from './movement';
import { keysAfter, type MovementRow, toStatus } from './movement-row';

const LATEST_OF_KEYS = `
  SELECT latest.* FROM keys, LATERAL (
    SELECT * FROM movements WHERE train_number = key ORDER BY actual_time DESC FETCH FIRST 1 ROW WITH TIES
  ) AS latest
  ORDER BY train_number, notified`;

/** "ic101" finds "IC 101". The column's own collation knows the case of ASCII letters only. */
const HOLDS_SEARCH = `strpos(replace(lower(key COLLATE "default"), ' ', ''), replace(lower($3), ' ', '')) > 0`;

@Injectable()
export class StatusStore {
  constructor(
    private readonly database: Database,
    private readonly freshness: Freshness,
  ) {}

  async of(trainNumber: string): Promise<TrainStatus | undefined> {
    const [status] = await this.statuses('WITH keys (key) AS (VALUES ($1::text))', [trainNumber]);
    return status;
  }

  /** The trains whose number holds `search`, in the order of their numbers. */
  after(trainNumber: string, limit: number, search: string): Promise<TrainStatus[]> {
    return this.statuses(keysAfter('train_number', HOLDS_SEARCH), [trainNumber, limit, search]);
  }

  private async statuses(keys: string, values: unknown[]): Promise<TrainStatus[]> {
    const rows = await this.freshness.whenCurrent(() =>
      this.database.query<MovementRow>(keys + LATEST_OF_KEYS, values),
    );
    const byTrain = Map.groupBy(rows.map(toStatus), ({ trainNumber }) => trainNumber);
    return [...byTrain.values()].map(breakTie);
  }
}
