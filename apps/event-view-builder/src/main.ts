import contract from '@trimodal/schemas/event-view-builder.schema.json';
import { runService, type TopicUse } from '@trimodal/service';
import { AppModule } from './app.module';
import { archivedTopics } from './archive/archived-topics';

runService({
  name: 'event-view-builder',
  description: 'Keeps Kafka topics in S3, as one JSONL file for each hour and partition.',
  module: AppModule,
  contract,
  topics: (config) => [
    ...[...archivedTopics(config).values()].map(({ spec }): TopicUse => ({
      topic: spec,
      actions: ['receive'],
      description: 'Archived by the hour.',
      values: [],
    })),
    {
      topic: config.topics.viewFlushes,
      actions: ['send', 'receive'],
      description: 'One replica asks the others to flush.',
      values: ['FlushRequest'],
    },
  ],
});
