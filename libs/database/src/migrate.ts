import type { DataSource, MigrationInterface, QueryRunner } from 'typeorm';
import { MigrationExecutor } from 'typeorm';

/** The tables that every app's schema has. */
export class ConsumerTables1767225600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE consumer_positions (
        consumer_group text NOT NULL,
        topic text NOT NULL,
        partition integer NOT NULL,
        next_offset bigint NOT NULL,
        appended_at_ms bigint NOT NULL,
        PRIMARY KEY (consumer_group, topic, partition)
      ) WITH (fillfactor = 10);

      CREATE TABLE rejected_records (
        topic text NOT NULL,
        partition integer NOT NULL,
        "offset" bigint NOT NULL,
        appended_at timestamptz NOT NULL,
        key bytea,
        value bytea,
        reason text NOT NULL,
        PRIMARY KEY (topic, partition, "offset", appended_at)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE consumer_positions, rejected_records');
  }
}

/** Creates the schema and runs what is pending, in one transaction. Replicas that start together take turns. */
export async function migrate(dataSource: DataSource, schema: string): Promise<void> {
  await dataSource.transaction(async ({ queryRunner }) => {
    const runner = queryRunner!;
    await runner.query('SET LOCAL lock_timeout = 0');
    await runner.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`trimodal migrations ${schema}`]);
    // Even with IF NOT EXISTS, creating takes a right that a user whose schema was made for them may lack.
    if (!(await runner.hasSchema(schema))) await runner.createSchema(schema);
    await new MigrationExecutor(dataSource, runner).executePendingMigrations();
  });
}
