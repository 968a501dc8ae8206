// The bare work of the pipeline: the handler's own output and rows, ready-made, written again to topics and tables of
// the same shape. Nothing is consumed, decoded, locked, read or merged, and there is no outbox.
import { pipeline } from 'node:stream/promises';
import { KafkaClient, type OutgoingRecord } from '@trimodal/kafka';
import pMap from 'p-map';
import { Pool, type QueryConfig } from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import type { Bench } from './handler';

const MESSAGES_PER_BATCH = 2000;
const BATCHES_AT_ONCE = 3;

/** What one message made the handler publish. */
export interface Published {
  mmsi: number;
  version: number;
  records: OutgoingRecord[];
}

interface Ready {
  upserts: QueryConfig[];
  history: Buffer;
  records: OutgoingRecord[];
}

export class Ceiling {
  private readonly kafka: KafkaClient;
  private readonly pool: Pool;

  constructor(private readonly bench: Bench) {
    const { config } = bench.box;
    const topics = [config.topics.aisMessages, config.topics.systemAlerts];
    this.kafka = new KafkaClient(config, {
      clientId: 'ceiling',
      topics: topics.map((topic) => ({ ...topic, name: `${topic.name}.bare` })),
    });
    this.pool = new Pool({ connectionString: config.database.url });
  }

  /** Copies the handler's tracks as they are now. */
  async open(): Promise<void> {
    await this.kafka.prepare();
    await this.pool.query('CREATE SCHEMA bare');
    for (const table of ['tracks', 'track_summaries', 'messages']) {
      const { rows } = await this.pool.query<{ reloptions: string[] | null }>(
        'SELECT reloptions FROM pg_class WHERE oid = $1::regclass',
        [`sea.${table}`],
      );
      const options = rows[0].reloptions ? `WITH (${rows[0].reloptions.join()})` : '';
      await this.pool.query(`CREATE TABLE bare.${table} (LIKE sea.${table} INCLUDING ALL) ${options}`);
      await this.pool.query(`INSERT INTO bare.${table} SELECT * FROM sea.${table}`);
    }
  }

  async prepare(published: Published[]): Promise<Ready[]> {
    const batches: Ready[] = [];
    for (let start = 0; start < published.length; start += MESSAGES_PER_BATCH) {
      const batch = published.slice(start, start + MESSAGES_PER_BATCH);
      const mmsis = batch.map(({ mmsi }) => mmsi);
      batches.push({
        upserts: [await this.trackUpsert(mmsis), await this.summaryUpsert(mmsis)],
        history: await this.history(batch),
        records: batch.flatMap(({ records }) =>
          records.map((record) => ({ ...record, topic: `${record.topic}.bare` })),
        ),
      });
    }
    return batches;
  }

  async run(batches: Ready[]): Promise<void> {
    await pMap(batches, (batch) => Promise.all([this.store(batch), this.kafka.send(batch.records)]), {
      concurrency: BATCHES_AT_ONCE,
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.kafka.close(), this.pool.end()]);
  }

  private async store({ upserts, history }: Ready): Promise<void> {
    const client = await this.pool.connect();
    try {
      await client.query('BEGIN');
      await pipeline([history], client.query(copyFrom('COPY bare.messages FROM STDIN')));
      for (const upsert of upserts) await client.query(upsert);
      await client.query('COMMIT');
    } finally {
      client.release();
    }
  }

  private async row(text: string, values: unknown[]): Promise<string[]> {
    return (await this.pool.query<string[]>({ text, values, rowMode: 'array' })).rows[0];
  }

  /** In key order, or concurrent batches would deadlock. */
  private async trackUpsert(mmsis: number[]): Promise<QueryConfig> {
    return {
      text: `INSERT INTO bare.tracks
             SELECT unnest($1::integer[]), string_to_table($2, E'\\n')::json, string_to_table($3, E'\\n'),
               string_to_table($4, E'\\n')
             ON CONFLICT (mmsi) DO UPDATE SET track = excluded.track, memory = excluded.memory, recent = excluded.recent`,
      values: await this.row(
        `SELECT array_agg(mmsi)::text, string_agg(track::text, E'\\n'), string_agg(memory, E'\\n'),
           string_agg(recent, E'\\n')
         FROM (SELECT * FROM sea.tracks WHERE mmsi = ANY($1) ORDER BY mmsi) AS sorted`,
        [mmsis],
      ),
    };
  }

  private async summaryUpsert(mmsis: number[]): Promise<QueryConfig> {
    const { rows: columns } = await this.pool.query<{ name: string; type: string }>(
      `SELECT attname AS name, atttypid::regtype AS type FROM pg_attribute
       WHERE attrelid = 'sea.track_summaries'::regclass AND attnum > 0 ORDER BY attnum`,
    );
    return {
      text: `INSERT INTO bare.track_summaries
             SELECT ${columns.map(({ type }, index) => `unnest($${index + 1}::${type}[])`).join()}
             ON CONFLICT (mmsi) DO UPDATE SET ${columns.map(({ name }) => `${name} = excluded.${name}`).join()}`,
      values: await this.row(
        `SELECT ${columns.map(({ name }) => `array_agg(${name})::text`).join()}
         FROM (SELECT * FROM sea.track_summaries WHERE mmsi = ANY($1) ORDER BY mmsi) AS sorted`,
        [mmsis],
      ),
    };
  }

  private async history(batch: Published[]): Promise<Buffer> {
    const [rows] = await this.row(
      `SELECT string_agg(concat_ws(E'\\t', mmsi, version, received_at, coalesce(latitude::text, '\\N'),
                coalesce(longitude::text, '\\N'), replace(message::text, '\\', '\\\\')) || E'\\n', '')
       FROM unnest($1::integer[], $2::integer[]) AS wanted (m, v),
         LATERAL (SELECT * FROM sea.messages WHERE mmsi = m AND version = v LIMIT 1) AS found`,
      [batch.map(({ mmsi }) => mmsi), batch.map(({ version }) => version)],
    );
    return Buffer.from(rows);
  }
}
