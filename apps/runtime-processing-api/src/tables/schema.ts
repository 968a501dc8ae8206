import type { DatabaseSchema } from '@trimodal/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { SCHEMA_NAME } from './sql';
import tables from './tables.sql';

class RoadTables1767312000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(tables);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      `DROP TABLE execution_partitions, executions, session_files, sessions, file_subjects, files,
                  vehicle_aliases, subjects, records`,
    );
  }
}

export const ROAD_SCHEMA: DatabaseSchema = {
  name: SCHEMA_NAME,
  entities: [],
  migrations: [RoadTables1767312000000],
};
