import type { TrainState, TrainStatus } from '@trimodal/schemas/train-info.generated';
import { delayMinutes } from '../notifications/train-event';

export interface MovementRow {
  /** Rises with the order of notification. */
  notified: string;
  train_number: string;
  status: TrainState;
  station_code: string;
  station_name: string | null;
  platform: string | null;
  scheduled_time: Date | null;
  actual_time: Date;
  updated_at: Date;
}

export function toStatus(row: MovementRow): TrainStatus {
  const { scheduled_time: scheduled, actual_time: actual } = row;
  return {
    trainNumber: row.train_number,
    status: row.status,
    stationCode: row.station_code,
    stationName: row.station_name ?? undefined,
    scheduledTime: scheduled?.toISOString(),
    actualTime: actual.toISOString(),
    platform: row.platform ?? undefined,
    delayMinutes: scheduled ? delayMinutes(scheduled.getTime(), actual.getTime()) : undefined,
    updatedAt: row.updated_at.toISOString(),
  };
}

/**
 * SQL for the table `keys (key)`: the distinct values of a column that follow `$1` and meet `condition`, at most
 * `$2` of them. It hops along the column's index, where DISTINCT would read every movement.
 */
export function keysAfter(column: 'train_number' | 'station_code', condition = 'true'): string {
  return `WITH RECURSIVE hops (key) AS (
            SELECT min(${column}) FROM movements WHERE ${column} > $1
            UNION ALL
            SELECT (SELECT min(${column}) FROM movements WHERE ${column} > key) FROM hops WHERE key IS NOT NULL
          ), keys AS (SELECT key FROM hops WHERE key IS NOT NULL AND ${condition} LIMIT $2)`;
}
