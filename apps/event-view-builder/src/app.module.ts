import { Module } from '@nestjs/common';
import { Config } from '@trimodal/config';
import { Readiness } from '@trimodal/service';
import { archivedTopics } from './archive/archived-topics';
import { ArchiveConsumer } from './building/archive.consumer';
import { BuilderMetrics } from './building/builder-metrics';
import { ViewBuilder } from './building/view-builder';
import { FlushController } from './flushing/flush.controller';
import { Flusher } from './flushing/flusher';
import { GroupFlush } from './flushing/group-flush';
import { StagingFolder } from './staging/staging-folder';
import { ObjectStore } from './storage/object-store';
import { createS3Client } from './storage/s3-client';
import { S3Store } from './storage/s3-store';
import { ViewReader } from './views/view-reader';
import { ViewsController } from './views/views.controller';

@Module({
  controllers: [ArchiveConsumer, FlushController, ViewsController],
  providers: [
    {
      provide: ObjectStore,
      inject: [Config, Readiness],
      useFactory: ({ s3 }: Config, readiness: Readiness) => {
        const store = new S3Store(createS3Client(s3), s3.bucket);
        readiness.require('S3', () => store.prepare());
        return store;
      },
    },
    {
      provide: StagingFolder,
      inject: [Config],
      useFactory: ({ views }: Config) => new StagingFolder(views.stagingDir),
    },
    {
      provide: ViewBuilder,
      inject: [ObjectStore, StagingFolder, Config, BuilderMetrics],
      useFactory: (store: ObjectStore, folder: StagingFolder, config: Config, metrics: BuilderMetrics) =>
        new ViewBuilder(
          store,
          folder,
          { rules: archivedTopics(config), budgetBytes: config.views.stagingBudget },
          metrics,
        ),
    },
    BuilderMetrics,
    Flusher,
    GroupFlush,
    ViewReader,
  ],
})
export class AppModule {}
