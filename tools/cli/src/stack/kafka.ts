import { randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { initialiseOnce } from './initialise';
import { jdkTool, mavenClassPath } from './java';
import { expectListening, LOOPBACK } from './ports';
import { Program } from './program';
import { PINNED_DIR } from './toolchain/folders';
import { runTool } from './toolchain/processes';

export type SecureProtocol = 'SSL' | 'SASL_PLAINTEXT' | 'SASL_SSL';
export type BrokerProperties = Record<string, string | number | boolean>;

/** One process, which is both a broker and a controller. */
export interface KafkaNode {
  dir: string;
  log: string;
  /** A listener's name is also its protocol. */
  ports: { PLAINTEXT: number; CONTROLLER: number } & Partial<Record<SecureProtocol, number>>;
}

export interface KafkaOptions {
  /** Laid over the broker's own. */
  properties?: BrokerProperties;
  /** For `kafka-storage format`, such as `--add-scram`. */
  formatArgs?: string[];
}

const JVM_OPTIONS = [
  '-Xmx1g',
  '-XX:+ExitOnOutOfMemoryError',
  '-XX:-UsePerfData',
  `-Dlog4j2.configurationFile=${join(PINNED_DIR, 'kafka', 'log4j2.properties')}`,
];

export function brokerProperties(node: KafkaNode, cluster: KafkaNode[]): BrokerProperties {
  const replicas = Math.min(3, cluster.length);
  const inSync = replicas === 3 ? 2 : 1;
  const listeners = Object.entries(node.ports);
  return {
    'process.roles': 'broker,controller',
    'node.id': cluster.indexOf(node) + 1,
    // A fixed list of voters is not stored with the data, so ports may change between starts.
    'controller.quorum.voters': cluster
      .map(({ ports }, index) => `${index + 1}@${LOOPBACK}:${ports.CONTROLLER}`)
      .join(),
    listeners: listeners.map(([name, port]) => `${name}://${LOOPBACK}:${port}`).join(),
    'listener.security.protocol.map': listeners
      .map(([name]) => `${name}:${name === 'CONTROLLER' ? 'PLAINTEXT' : name}`)
      .join(),
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    'auto.create.topics.enable': false,
    'group.initial.rebalance.delay.ms': 0,
    // The usual week would make consumers start over after a holiday.
    'offsets.retention.minutes': 10 * 365 * 24 * 60,
    'offsets.topic.num.partitions': cluster.length,
    'offsets.topic.replication.factor': replicas,
    'transaction.state.log.num.partitions': cluster.length,
    'transaction.state.log.replication.factor': replicas,
    'transaction.state.log.min.isr': inSync,
    'share.coordinator.state.topic.replication.factor': replicas,
    'share.coordinator.state.topic.min.isr': inSync,
    // Otherwise an idle controller writes an empty record to disk twice a second.
    'metadata.max.idle.interval.ms': 0,
    'log.cleaner.dedupe.buffer.size': 16 * 2 ** 20,
    // With no replica to fall back on, only a flush of every append survives a power cut.
    ...(cluster.length === 1 && { 'log.flush.interval.messages': 1 }),
  };
}

/** Java reads these files as Latin-1 with backslash escapes, and a path may hold any character. */
export function propertiesFile(properties: BrokerProperties): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return Object.entries(properties)
    .map(([key, value]) => `${key}=${String(value).replace(/[^ -~]|\\/g, escape)}\n`)
    .join('');
}

/** Installs Kafka and formats each node's storage, where that is still to do. The programs are not yet started. */
export async function prepareKafka(cluster: KafkaNode[], options: KafkaOptions = {}): Promise<Program[]> {
  const classPath = await mavenClassPath('kafka', join(PINNED_DIR, 'kafka', 'pom.xml'));
  const java = await jdkTool('java');
  const jvm = [...JVM_OPTIONS, '-cp', classPath];
  const clusterId = randomBytes(16).toString('base64url');

  const prepareNode = async (node: KafkaNode): Promise<Program> => {
    const data = join(node.dir, 'data');
    const config = join(node.dir, 'server.properties');
    const properties = { ...brokerProperties(node, cluster), ...options.properties };
    const configure = (dir: string): Promise<void> =>
      writeFile(config, propertiesFile({ ...properties, 'log.dirs': dir }));

    await mkdir(node.dir, { recursive: true, mode: 0o700 });
    await initialiseOnce(data, async (draft) => {
      await configure(draft);
      const format = [
        'format',
        `--cluster-id=${clusterId}`,
        '--config',
        config,
        ...(options.formatArgs ?? []),
      ];
      await runTool(java, ['-XX:TieredStopAtLevel=1', ...jvm, 'kafka.tools.StorageTool', ...format]);
    });
    await configure(data);

    return new Program({
      name: 'Kafka',
      command: java,
      args: [...jvm, 'kafka.Kafka', config],
      log: node.log,
      // A broker opens its port only once it has recovered its logs and joined the cluster.
      expectReady: () => expectListening(node.ports.PLAINTEXT),
    });
  };
  return Promise.all(cluster.map(prepareNode));
}
