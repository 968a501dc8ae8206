import type { Config } from '@trimodal/config';
import { KafkaClient, type TopicSpec } from '@trimodal/kafka';

/** A client that has reached Kafka and found, or created, `topics`. */
export async function connectKafka(config: Config, topics: TopicSpec[] = []): Promise<KafkaClient> {
  const kafka = new KafkaClient(config, { clientId: 'trimodal-cli', topics });
  await kafka.prepare().catch((cause: Error) => {
    throw new Error(`${cause.message}. Is the hub running? "trimodal up" starts it.`, { cause });
  });
  return kafka;
}
