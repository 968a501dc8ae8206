import type { Session } from '@trimodal/database';
import { type Movement, movementsToStore, slotOf } from './movement';

const MARK_SEEN = {
  name: 'mark seen',
  text: `INSERT INTO seen_events SELECT id FROM json_array_elements_text($1) AS id ORDER BY id COLLATE "C"
         ON CONFLICT DO NOTHING RETURNING event_id`,
};

// Rows draw their `notified` in the array's order. A train's rows all come from one partition, whose
// position is locked, so no other transaction can want them.
const UPSERT = {
  name: 'upsert movements',
  text: `INSERT INTO movements (train_number, slot, status, station_code, station_name, platform,
                                scheduled_time, actual_time, updated_at)
         SELECT * FROM json_to_recordset($1) AS m (
           "trainNumber" text, slot text, status text, "stationCode" text, "stationName" text, platform text,
           "scheduledTime" timestamptz, "actualTime" timestamptz, "updatedAt" timestamptz)
         ON CONFLICT (train_number, slot) DO UPDATE SET
           (notified, station_name, platform, actual_time, updated_at) =
           (excluded.notified, excluded.station_name, excluded.platform, excluded.actual_time, excluded.updated_at)`,
};

/** Stores a batch, in the caller's transaction. */
export async function storeMovements(session: Session, batch: Movement[]): Promise<void> {
  const ids = JSON.stringify(batch.map(({ eventId }) => eventId));
  const unseen = await session.query<{ event_id: string }>(MARK_SEEN, [ids]);
  const movements = movementsToStore(
    batch,
    unseen.map((row) => row.event_id),
  );
  await session.query(UPSERT, [
    JSON.stringify(movements.map((movement) => ({ slot: slotOf(movement), ...movement }))),
  ]);
}
