import type { Session } from '@trimodal/database';
import type { Track } from '@trimodal/events';
import { type Applied, withRecent } from '../reception/updates';
import type { TrackState } from '../tracks/merge';
import { memoryText, recentText } from './stored-track';

/** Locks tracks, whether they exist yet or not. One statement in key order cannot deadlock with another like it. */
export async function lockTracks(session: Session, mmsis: number[]): Promise<void> {
  // A conflicting row is locked even though the condition keeps it from being rewritten.
  const text = `
    INSERT INTO tracks (mmsi) SELECT unnest($1::integer[]) ORDER BY 1
    ON CONFLICT (mmsi) DO UPDATE SET memory = NULL WHERE false`;
  await session.query({ name: 'lock tracks', text }, [`{${mmsis.join()}}`]);
}

const SUMMARY_COLUMNS: [column: string, type: string, field: keyof Track][] = [
  ['mmsi', 'integer', 'mmsi'],
  ['version', 'integer', 'version'],
  ['last_seen', 'timestamptz', 'lastSeen'],
  ['latitude', 'float8', 'latitude'],
  ['longitude', 'float8', 'longitude'],
  ['speed_over_ground', 'real', 'speedOverGround'],
  ['course_over_ground', 'real', 'courseOverGround'],
  ['heading', 'smallint', 'heading'],
  ['navigation_status', 'smallint', 'navigationStatus'],
  ['ship_type', 'smallint', 'shipType'],
  ['kind', 'text', 'kind'],
  ['ship_name', 'text', 'shipName'],
  ['call_sign', 'text', 'callSign'],
];

/** Each parameter is a column, a value a line. That spares both sides the escaping that arrays would need. */
const lines = (parameter: number, type: string): string =>
  `string_to_table($${parameter}, E'\\n', '')::${type}`;

const NAMES = SUMMARY_COLUMNS.map(([column]) => column);
const UPSERT = `
  WITH stored AS (
    INSERT INTO tracks (track, memory, recent, mmsi)
    SELECT ${lines(1, 'json')}, ${lines(2, 'text')}, ${lines(3, 'text')}, ${lines(5, 'integer')}
    ON CONFLICT (mmsi) DO UPDATE SET track = excluded.track, memory = excluded.memory, recent = excluded.recent
  )
  INSERT INTO track_summaries AS summary (heard_at, ${NAMES.join()})
  SELECT to_timestamp(${lines(4, 'float8')} / 1000), ${SUMMARY_COLUMNS.map(([, type], index) => lines(5 + index, type)).join()}
  ON CONFLICT (mmsi) DO UPDATE SET
    lost = false,
    heard_at = greatest(summary.heard_at, excluded.heard_at),
    ${NAMES.map((column) => `${column} = excluded.${column}`).join()}`;

/** Collects the last state of each of a reception's tracks, and stores them. They must be locked. */
export class TrackWrites {
  private readonly memories: string[] = [];
  private readonly summaries = SUMMARY_COLUMNS.map((): unknown[] => []);

  add(state: TrackState): void {
    this.memories.push(memoryText(state));
    SUMMARY_COLUMNS.forEach(([, , field], index) => this.summaries[index].push(state.track[field]));
  }

  async store(session: Session, applied: Applied, heardAtMs: ReadonlyMap<number, number>): Promise<void> {
    const [tracks, recents, heard]: unknown[][] = [[], [], []];
    for (const [{ isLast, mmsi, trackJson }, recent] of withRecent(applied)) {
      if (!isLast) continue;
      tracks.push(trackJson);
      recents.push(recentText(recent));
      heard.push(heardAtMs.get(mmsi));
    }
    const columns = [tracks, this.memories, recents, heard, ...this.summaries];
    await session.query(
      { name: 'upsert tracks', text: UPSERT },
      columns.map((values) => values.join('\n')),
    );
  }
}
