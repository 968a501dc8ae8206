import type { DatabaseSchema } from '@trimodal/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { DecoderStateRow, MessageRow, OutboxRow, SummaryRow, TrackRow } from './entities';

class Tracks1767225600001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // A track changes every few seconds. With room in its page, no index on what changes and no compression,
    // PostgreSQL updates it in place. A row is empty only inside the transaction that creates it.
    await runner.query(`
      CREATE TABLE tracks (
        mmsi integer PRIMARY KEY,
        track json,
        memory text,
        recent text
      ) WITH (fillfactor = 50, toast_tuple_target = 8160);

      CREATE TABLE track_summaries (
        mmsi integer PRIMARY KEY,
        version integer NOT NULL,
        last_seen timestamptz NOT NULL,
        heard_at timestamptz NOT NULL,
        lost boolean NOT NULL DEFAULT false,
        latitude float8,
        longitude float8,
        speed_over_ground real,
        course_over_ground real,
        heading smallint,
        navigation_status smallint,
        ship_type smallint,
        kind text NOT NULL,
        ship_name text,
        call_sign text
      ) WITH (fillfactor = 70);

      CREATE TABLE messages (
        mmsi integer NOT NULL,
        version integer NOT NULL,
        received_at timestamptz NOT NULL,
        latitude float8,
        longitude float8,
        message json NOT NULL,
        PRIMARY KEY (mmsi, received_at, version)
      ) PARTITION BY RANGE (received_at);

      CREATE TABLE decoder_states (
        topic text NOT NULL,
        partition integer NOT NULL,
        state json,
        PRIMARY KEY (topic, partition)
      ) WITH (fillfactor = 10);

      CREATE TABLE outbox (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        partition integer NOT NULL,
        format smallint NOT NULL,
        content text NOT NULL,
        tracks_before text NOT NULL
      );
      DO $$ BEGIN
        ALTER TABLE outbox ALTER content SET COMPRESSION lz4, ALTER tracks_before SET COMPRESSION lz4;
      EXCEPTION WHEN feature_not_supported THEN
        -- PostgreSQL's other compression costs more than it saves.
        ALTER TABLE outbox ALTER content SET STORAGE EXTERNAL, ALTER tracks_before SET STORAGE EXTERNAL;
      END $$`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tracks, track_summaries, messages, decoder_states, outbox');
  }
}

export const SEA_SCHEMA: DatabaseSchema = {
  name: 'sea',
  entities: [TrackRow, SummaryRow, MessageRow, DecoderStateRow, OutboxRow],
  migrations: [Tracks1767225600001],
};
