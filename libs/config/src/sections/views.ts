import { Duration, Must, SectionList, Size, Text } from '../setting';
import { ListenConfig } from './listen';
import { IsTopicName } from './topics';

export class ArchivedTopicConfig {
  @IsTopicName()
  @Text('The topic to archive.')
  topic!: string;

  @Must<string>('be field names joined by dots', (path) => /^[^.]+(\.[^.]+)*$/.test(path))
  @Text(
    "The field that gives an event's hour, such as `message.receivedAt`: an ISO 8601 time with a zone. Unset: `occurredAt` for road events, else `timestamp`.",
    { optional: true },
  )
  timeField?: string;

  @Duration(
    'An event older than this when it reached Kafka goes to `_dropped`. Unset: 3h for train events, else forever.',
    { forever: true, optional: true },
  )
  lateness?: number;
}

export class ViewsConfig extends ListenConfig {
  override port = 8083;

  @Must<ArchivedTopicConfig[]>(
    'name each topic once',
    (topics) => new Set(topics.map(({ topic }) => topic)).size === topics.length,
  )
  @SectionList('The topics to archive. Unset: the train events.', ArchivedTopicConfig)
  topics: ArchivedTopicConfig[] = [];

  @Duration('How often changed hours are uploaded and offsets committed.', { min: '100ms' })
  flushInterval = 10 * 60_000;

  @Text("Where staging files go, in a folder of the process's own. Unset: the system's temporary folder.", {
    optional: true,
  })
  stagingDir?: string;

  @Size('The disk budget for staging files. Reaching it causes a flush.')
  stagingBudget = 1024 ** 3;
}
