import type { Config } from '@trimodal/config';
import type { Session } from '@trimodal/database';
import type { StationKind, TrackLostAlert } from '@trimodal/events';
import type { Extent, Position } from '@trimodal/kafka';

type Timeouts = Config['sea']['lostAfter'];

const TIMEOUT_SETTINGS: Record<StationKind, keyof Timeouts> = {
  CLASS_A: 'classA',
  CLASS_B: 'classB',
  BASE_STATION: 'baseStation',
  AID_TO_NAVIGATION: 'aidToNavigation',
  SAR_AIRCRAFT: 'sarAircraft',
  SART: 'distressDevice',
  MOB: 'distressDevice',
  EPIRB: 'distressDevice',
  UNKNOWN: 'unknown',
};

export const LOST_PER_TRANSACTION = 5000;

/** The time up to which all input is stored. A track whose message still waits in Kafka has not fallen silent. */
export function storedUpToMs(
  extents: Extent[],
  positions: ReadonlyMap<number, Position>,
  nowMs: number,
): number {
  const times = extents.map(({ partition, start, end }) => {
    const { nextOffset = 0, appendedAtMs = 0 } = positions.get(partition) ?? {};
    return end > Math.max(start, nextOffset) ? appendedAtMs : nowMs;
  });
  return Math.min(...times);
}

type LostRow = Omit<TrackLostAlert, 'type' | 'id' | 'timestamp' | 'lastSeen'> & { lastSeen: Date };

/** Marks tracks that had been silent for too long at `asOfMs`. One that is being updated is passed over, not waited for. */
export async function markLost(
  session: Session,
  timeouts: Timeouts,
  asOfMs: number,
): Promise<TrackLostAlert[]> {
  const rows = await session.query<LostRow>(
    `UPDATE track_summaries SET lost = true
     WHERE mmsi = ANY (ARRAY(
       SELECT mmsi FROM track_summaries
       WHERE NOT lost AND heard_at < ($2::timestamptz[])[array_position($1::text[], kind)]
       LIMIT ${LOST_PER_TRANSACTION} FOR UPDATE SKIP LOCKED))
     RETURNING mmsi, version, kind, ship_name AS "shipName", latitude, longitude, last_seen AS "lastSeen"`,
    [
      Object.keys(TIMEOUT_SETTINGS),
      Object.values(TIMEOUT_SETTINGS).map((setting) => new Date(Math.max(0, asOfMs - timeouts[setting]))),
    ],
  );
  const timestamp = new Date().toISOString();
  return rows.map((row) => ({
    type: 'TRACK_LOST',
    id: `${row.mmsi}-${row.version}-lost`,
    timestamp,
    ...row,
    lastSeen: row.lastSeen.toISOString(),
  }));
}
