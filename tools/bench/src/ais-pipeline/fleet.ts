// Fills the handler's tables with SQL, by copying a few rows that it has written itself.
import { DAY_MS } from '@trimodal/processing/time';
import { type Bench, drained, inputRecords, trafficOf } from './handler';

export const FIRST_MMSI = 400_000_000;
/** The first ships of the fleet share a tenth of all messages. */
export const BUSY_SHIPS = 100;
export const FIRST_DAY_MS = Date.parse('2026-01-01T00:00:00Z');
const DAYS = 10;
const MODELS = 500;

export async function fillFleet(bench: Bench, tracks: number, messages: number): Promise<void> {
  const { box, client } = bench;
  await box.kafka.send(inputRecords(box, trafficOf(MODELS)(12 * MODELS)));
  await drained(bench);

  const day = (index: number): string => new Date(FIRST_DAY_MS + index * DAY_MS).toISOString();
  await client.query(`
    SET search_path = sea;
    SET maintenance_work_mem = '256MB';
    CREATE TEMP TABLE models AS SELECT row_number() OVER () - 1 AS model, * FROM tracks JOIN track_summaries USING (mmsi);
    CREATE TEMP TABLE report AS SELECT message FROM messages WHERE latitude IS NOT NULL LIMIT 1;
    CREATE TEMP TABLE fleet AS
      SELECT n % ${MODELS} AS model, ${FIRST_MMSI} + n AS id, 'VESSEL ' || n AS name,
        round((random() * 130 - 60)::numeric, 6) AS lat, round((random() * 360 - 180)::numeric, 6) AS lon
      FROM generate_series(0, ${tracks - 1}) AS n ORDER BY hashint4(n);
    TRUNCATE tracks, track_summaries, messages;
    INSERT INTO tracks
      SELECT id, track::jsonb || jsonb_build_object('mmsi', id, 'shipName', name, 'latitude', lat, 'longitude', lon,
        'firstSeen', '${day(0)}'), memory, recent
      FROM fleet JOIN models USING (model);
    INSERT INTO track_summaries
      SELECT id, version, last_seen, heard_at, lost, lat, lon, speed_over_ground, course_over_ground, heading,
        navigation_status, ship_type, kind, name, call_sign
      FROM fleet JOIN models USING (model)`);

  // In order of time, as they arrive, so that no two messages of a ship lie near each other.
  const perDay = Math.round(messages / DAYS);
  for (let index = 0; index < DAYS; index++) {
    const table = `messages_${day(index).slice(0, 10).replaceAll('-', '_')}`;
    await client.query(`
      CREATE UNLOGGED TABLE ${table} (LIKE messages);
      INSERT INTO ${table}
        SELECT ${FIRST_MMSI} + CASE WHEN n % 10 = 0 THEN n / 10 % ${BUSY_SHIPS} ELSE (n - n / 10) % ${tracks} END, n,
          '${day(index)}'::timestamptz + (n % ${perDay})::bigint * ${DAY_MS} / ${perDay} * interval '1 ms',
          56 + n * 1e-7::float8, 11, message
        FROM report, generate_series(${index * perDay}, ${(index + 1) * perDay - 1}) AS n;
      ALTER TABLE messages ATTACH PARTITION ${table} FOR VALUES FROM ('${day(index)}') TO ('${day(index + 1)}')`);
  }
  await client.query('VACUUM ANALYZE');
}
