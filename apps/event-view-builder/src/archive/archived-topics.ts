import type { ArchivedTopicConfig, Config } from '@trimodal/config';
import { TOPIC_NAMES, type TopicKey } from '@trimodal/events';
import type { TopicSpec } from '@trimodal/kafka';
import { HOUR_MS } from '@trimodal/processing/time';
import { JsonScanner } from './json-scanner';

export interface ArchiveRule {
  /** Finds an event's time. */
  scanner: JsonScanner;
  latenessMs: number;
}

export interface ArchivedTopic extends ArchiveRule {
  spec: TopicSpec;
  /** It may hold the events of several road tenants. */
  sharedByTenants: boolean;
}

const TRAIN_LATENESS_MS = 3 * HOUR_MS;
const WITHOUT_TENANTS: (TopicKey | undefined)[] = [
  'trainEvents',
  'nmea',
  'nmeaRejected',
  'aisMessages',
  'systemAlerts',
];

/** By topic name. */
export function archivedTopics({ views, topics }: Config): Map<string, ArchivedTopic> {
  const listed: ArchivedTopicConfig[] =
    views.topics.length > 0 ? views.topics : [{ topic: topics.trainEvents.name }];
  return new Map(
    listed.map(({ topic, timeField, lateness }) => {
      const key = (Object.keys(TOPIC_NAMES) as TopicKey[]).find((known) => topics[known].name === topic);
      const archived: ArchivedTopic = {
        spec: key
          ? topics[key]
          : { name: topic, partitions: topics.trainEvents.partitions, retention: Infinity },
        scanner: new JsonScanner(
          (timeField ?? (key === 'runtimeEvents' ? 'occurredAt' : 'timestamp')).split('.'),
        ),
        latenessMs: lateness ?? (key === 'trainEvents' ? TRAIN_LATENESS_MS : Infinity),
        sharedByTenants: !WITHOUT_TENANTS.includes(key),
      };
      return [topic, archived];
    }),
  );
}
