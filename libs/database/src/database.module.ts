import { type DynamicModule, Module } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { BatchStore } from './batch-store';
import { Database, type DatabaseSchema } from './database';

@Module({})
export class DatabaseModule {
  /** Makes `Database` and `BatchStore` injectable throughout the app. */
  static owning(schema: DatabaseSchema): DynamicModule {
    return {
      module: DatabaseModule,
      global: true,
      providers: [
        { provide: Database, inject: [Config], useFactory: (config: Config) => new Database(config, schema) },
        BatchStore,
      ],
      exports: [Database, BatchStore],
    };
  }
}
