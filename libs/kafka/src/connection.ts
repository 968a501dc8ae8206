import './kafkajs-repairs';
import { readFileSync } from 'node:fs';
import type { KafkaConfig } from '@trimodal/config';
import { Kafka, type KafkaConfig as ClientOptions, logLevel, type SASLOptions } from 'kafkajs';
import Cluster from 'kafkajs/src/cluster';
import { framedSocket } from './framed-socket';
import type { KafkaObserver } from './observer';

/** Kafka did not answer. After a send, the records may or may not be stored. */
export class KafkaUnavailableError extends Error {}

/** Short, because callers wait: what must outlast an outage retries around kafkajs. */
export const RETRY = { retries: 4, initialRetryTime: 100, maxRetryTime: 1000 };

/** kafkajs's client, and the connections beneath it for a producer of our own. */
export function createKafka(
  { brokers, tls, sasl }: KafkaConfig,
  clientId: string,
  { log }: KafkaObserver,
): { kafka: Kafka; createCluster: () => Cluster } {
  const [ca, cert, key] = [tls.caFile, tls.certFile, tls.keyFile].map((file) => file && readFileSync(file));
  const options: ClientOptions = {
    clientId,
    brokers,
    ssl: tls.enabled || ca || cert || key ? { ca, cert, key } : false,
    sasl: sasl.mechanism && (sasl as SASLOptions),
    connectionTimeout: 10_000,
    enforceRequestTimeout: true,
    retry: RETRY,
    socketFactory: framedSocket,
    // kafkajs logs every retry as an error. What matters is thrown, and logged where it is caught.
    logLevel: logLevel.WARN,
    logCreator:
      () =>
      ({ log: { message } }) =>
        log.debug({ detail: message }, 'kafkajs reported a problem'),
  };
  const kafka = new Kafka(options);
  return {
    kafka,
    createCluster: () => new Cluster({ ...options, logger: kafka.logger(), allowAutoTopicCreation: false }),
  };
}

interface Connectable {
  connect(): Promise<void>;
  disconnect(): Promise<void>;
}

/** Connects on first use, and starts again from a new object after any failure. */
export class Renewing<T extends Connectable> {
  private current?: { client: T; connected: Promise<void> };

  constructor(private readonly create: () => T) {}

  async use<R>(work: (client: T) => Promise<R>): Promise<R> {
    const used = (this.current ??= this.open());
    try {
      await used.connected;
      return await work(used.client);
    } catch (error) {
      if (this.current === used) this.current = undefined;
      // Not awaited: kafkajs first waits for requests that may never be answered.
      used.client.disconnect().catch(() => undefined);
      throw error;
    }
  }

  async close(): Promise<void> {
    const used = this.current;
    this.current = undefined;
    await used?.client.disconnect();
  }

  private open(): { client: T; connected: Promise<void> } {
    const client = this.create();
    return { client, connected: client.connect() };
  }
}
