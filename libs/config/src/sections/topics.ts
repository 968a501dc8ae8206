import { TOPIC_NAMES, type TopicKey } from '@trimodal/events';
import ms from 'ms';
import { Choice, Duration, Flag, Integer, Must, Section, Text } from '../setting';

export function IsTopicName(): PropertyDecorator {
  return Must<string>(
    'be a Kafka topic name: up to 249 letters, digits, dots, dashes and underscores',
    (name) => /^(?!\.\.?$)[\w.-]{1,249}$/.test(name),
  );
}

export class TopicConfig {
  @IsTopicName()
  @Text("The topic's name.")
  name!: string;

  @Integer('Partitions, when the topic is created. No more replicas than this can share it.', {
    min: 1,
    max: 10_000,
  })
  partitions!: number;

  @Duration('How long Kafka keeps records, when the topic is created.', { min: '1m', forever: true })
  retention!: number;

  @Choice('How the hub compresses what it sends to the topic. Every Kafka client reads gzip.', [
    'none',
    'gzip',
  ])
  compression: 'none' | 'gzip' = 'none';
}

function topic(key: TopicKey, retention: number, partitions = 3): TopicConfig {
  return Object.assign(new TopicConfig(), { name: TOPIC_NAMES[key], retention, partitions });
}

function gzipped(config: TopicConfig): TopicConfig {
  return Object.assign(config, { compression: 'gzip' });
}

/** Topics that hold acknowledged input never expire unless told to. Pure outputs keep a week. */
export class TopicsConfig implements Record<TopicKey, TopicConfig> {
  @Flag('Create the topics that are missing.')
  create = true;

  @Section('Train movements.', TopicConfig)
  trainEvents = topic('trainEvents', Infinity);

  @Section('NMEA lines from receivers.', TopicConfig)
  nmea = topic('nmea', Infinity);

  @Section('NMEA lines that could not be used.', TopicConfig)
  nmeaRejected = topic('nmeaRejected', Infinity);

  @Section('Decoded AIS messages and tracks.', TopicConfig)
  aisMessages = gzipped(topic('aisMessages', ms('7d')));

  @Section('Alerts of the AIS handler.', TopicConfig)
  systemAlerts = gzipped(topic('systemAlerts', ms('7d')));

  @Section('Canonical road events.', TopicConfig)
  runtimeEvents = topic('runtimeEvents', Infinity);

  @Section('The partitions of asynchronous executions.', TopicConfig)
  runtimeTasks = topic('runtimeTasks', ms('7d'));

  @Section('Announcements of finished partitions.', TopicConfig)
  runtimeResults = topic('runtimeResults', ms('7d'));

  @Section('Where one replica of the view builder asks the others to flush.', TopicConfig)
  viewFlushes = topic('viewFlushes', ms('7d'), 1);
}
