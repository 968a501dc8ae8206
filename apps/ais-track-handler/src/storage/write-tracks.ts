import type { Session } from '@trimodal/database';
import type { Track } from '@trimodal/events';
import type { Update } from '../reception/updates';
import { memoryJson } from './stored-track';

/** Locks tracks, whether they exist yet or not. One statement in key order cannot deadlock with another like it. */
export async function lockTracks(session: Session, mmsis: number[]): Promise<void> {
  // A conflicting row is locked even though the condition keeps it from being rewritten.
  await session.query(
    `INSERT INTO tracks (mmsi) SELECT unnest($1::integer[]) ORDER BY 1
     ON CONFLICT (mmsi) DO UPDATE SET memory = NULL WHERE false`,
    [mmsis],
  );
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

const NAMES = SUMMARY_COLUMNS.map(([column]) => column);
const VALUES = SUMMARY_COLUMNS.map(([, type], index) => `unnest($${index + 2}::${type}[])`);
const UPSERT_SUMMARIES = `
  INSERT INTO track_summaries AS stored (heard_at, ${NAMES.join()})
  SELECT to_timestamp(unnest($1::float8[]) / 1000), ${VALUES.join()}
  ON CONFLICT (mmsi) DO UPDATE SET
    lost = false,
    heard_at = greatest(stored.heard_at, excluded.heard_at),
    ${NAMES.map((column) => `${column} = excluded.${column}`).join()}`;

/** Stores locked tracks. */
export async function writeTracks(
  session: Session,
  updates: Update[],
  heardAtMs: ReadonlyMap<number, number>,
): Promise<void> {
  const tracks = updates.map(({ state }) => state.track);
  // One text of lines spares both sides the escaping that an array of JSON would need.
  await session.query(
    `INSERT INTO tracks SELECT unnest($1::integer[]), string_to_table($2, E'\\n')::json, string_to_table($3, E'\\n')
     ON CONFLICT (mmsi) DO UPDATE SET track = excluded.track, memory = excluded.memory`,
    [
      tracks.map(({ mmsi }) => mmsi),
      updates.map(({ trackJson }) => trackJson).join('\n'),
      updates.map(memoryJson).join('\n'),
    ],
  );
  await session.query({ name: 'upsert summaries', text: UPSERT_SUMMARIES }, [
    tracks.map(({ mmsi }) => heardAtMs.get(mmsi)),
    ...SUMMARY_COLUMNS.map(([, , field]) => tracks.map((track) => track[field])),
  ]);
}
