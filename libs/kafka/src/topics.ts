import { setTimeout as sleep } from 'node:timers/promises';
import { type Admin, ConfigResourceTypes } from 'kafkajs';

export interface TopicSpec {
  name: string;
  partitions: number;
  /** In milliseconds, or `Infinity`. */
  retention: number;
  /** Of what this client sends to it. */
  compression?: 'none' | 'gzip';
}

export interface Weakness {
  topic: string;
  setting: string;
  actual: string;
  wanted: string;
}

/** The settings under which an acknowledged record survives the loss of one broker, or a power cut on the only one. */
function durableSettings({ retention }: TopicSpec, brokers: number): Record<string, string> {
  return {
    'message.timestamp.type': 'LogAppendTime',
    'cleanup.policy': 'delete',
    'retention.ms': String(retention === Infinity ? -1 : retention),
    'retention.bytes': '-1',
    ...(brokers >= 3 && { 'min.insync.replicas': '2' }),
    ...(brokers === 1 && { 'flush.messages': '1' }),
  };
}

function isWeaker(setting: string, actual: string, wanted: string): boolean {
  if (!/^(retention\.|min\.insync|replication)/.test(setting)) return actual !== wanted;
  const amount = (value: string): number => (value === '-1' ? Infinity : Number(value));
  return amount(actual) < amount(wanted);
}

/** Creates the topics that are missing, and waits until every partition has a leader. */
export async function createTopics(admin: Admin, specs: TopicSpec[], allowed: boolean): Promise<void> {
  const existing = new Set(await admin.listTopics());
  const missing = specs.filter(({ name }) => !existing.has(name));
  if (missing.length === 0) return;
  if (!allowed)
    throw new Error(`topics.create is off, and missing are: ${missing.map(({ name }) => name).join(', ')}`);

  const brokers = (await admin.describeCluster()).brokers.length;
  await admin.createTopics({
    // kafkajs's own wait gives up when a KRaft broker has not yet heard of the topic.
    waitForLeaders: false,
    topics: missing.map((spec) => ({
      topic: spec.name,
      numPartitions: spec.partitions,
      replicationFactor: Math.min(3, brokers),
      configEntries: Object.entries(durableSettings(spec, brokers)).map(([name, value]) => ({ name, value })),
    })),
  });
  for (let attempt = 1; ; attempt++) {
    try {
      for (const { name } of missing) await admin.fetchTopicOffsets(name);
      return;
    } catch (error) {
      if (attempt === 50) throw error;
      await sleep(100);
    }
  }
}

/** Where existing topics promise less than the ones that we create. */
export async function findWeaknesses(admin: Admin, specs: TopicSpec[]): Promise<Weakness[]> {
  const brokers = (await admin.describeCluster()).brokers.length;
  const weaknesses: Weakness[] = [];
  for (const spec of specs) {
    const topic = spec.name;
    const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
    const { resources } = await admin.describeConfigs({
      resources: [{ type: ConfigResourceTypes.TOPIC, name: topic }],
      includeSynonyms: false,
    });
    const settings = new Map(
      resources[0].configEntries.map((entry) => [entry.configName, entry.configValue]),
    );
    settings.set('replication', String(topics[0].partitions[0].replicas.length));

    const durable = { ...durableSettings(spec, brokers), replication: String(Math.min(3, brokers)) };
    for (const [setting, wanted] of Object.entries(durable)) {
      const actual = settings.get(setting) ?? wanted;
      if (isWeaker(setting, actual, wanted)) weaknesses.push({ topic, setting, actual, wanted });
    }
  }
  return weaknesses;
}
