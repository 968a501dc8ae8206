import { Injectable } from '@nestjs/common';
import { Database } from '@trimodal/database';
import { pageOf } from '@trimodal/service';
import { Freshness } from '../status/freshness';
import { keysAfter, type MovementRow, toStatus } from '../status/movement-row';
import type { MovementsQuery, PageQuery } from './page-query';
import type { StationPage, StatusPage } from './pages';

/** A station's name is optional in each notification, so the latest few are asked for it. */
const STATIONS = `${keysAfter('station_code')}
  SELECT key, name, last FROM keys, LATERAL (
    SELECT max(actual_time) AS last,
           (array_agg(station_name ORDER BY actual_time DESC) FILTER (WHERE station_name IS NOT NULL))[1] AS name
    FROM (SELECT * FROM movements WHERE station_code = key ORDER BY actual_time DESC LIMIT 20) AS recent
  ) AS station
  ORDER BY key`;

@Injectable()
export class BoardStore {
  constructor(
    private readonly database: Database,
    private readonly freshness: Freshness,
  ) {}

  async stations({ cursor = '', limit }: PageQuery): Promise<StationPage> {
    const rows = await this.query<{ key: string; name: string | null; last: Date }>(STATIONS, [
      cursor,
      limit + 1,
    ]);
    const stations = rows.map(({ key, name, last }) => ({
      stationCode: key,
      stationName: name ?? undefined,
      lastMovementAt: last.toISOString(),
    }));
    return pageOf(stations, limit, ({ stationCode }) => stationCode);
  }

  /** The latest first. */
  async movements(
    by: 'train_number' | 'station_code',
    key: string,
    { cursor, limit }: MovementsQuery,
  ): Promise<StatusPage> {
    const [beforeMs, notified = '0'] = cursor?.split('_') ?? [];
    const rows = await this.query<MovementRow>(
      `SELECT * FROM movements WHERE ${by} = $1 AND (actual_time, notified) < ($2, $3)
       ORDER BY actual_time DESC, notified DESC LIMIT $4`,
      [key, beforeMs ? new Date(Number(beforeMs)) : 'infinity', notified, limit + 1],
    );
    const { items, next } = pageOf(rows, limit, (last) => `${last.actual_time.getTime()}_${last.notified}`);
    return { items: items.map(toStatus), next };
  }

  private query<Row>(sql: string, values: unknown[]): Promise<Row[]> {
    return this.freshness.whenCurrent(() => this.database.query<Row>(sql, values));
  }
}
