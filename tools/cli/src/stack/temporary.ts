// Real servers on free ports and in temporary folders, for tests, the fault campaign and the benchmarks.
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type KafkaNode, type KafkaOptions, prepareKafka, type SecureProtocol } from './kafka';
import { prepareMinio, s3Settings, type S3Settings } from './minio';
import { freePort, LOOPBACK } from './ports';
import { closedFolder, postgresUrl, preparePostgres } from './postgres';
import type { Program } from './program';
import { randomPassword, type Server } from './server';
import { isRoot } from './toolchain/folders';

/** A running service. It keeps its ports and its data until it is disposed of. */
export class Service<Settings> {
  constructor(
    /** The service's section of the configuration. */
    readonly settings: Settings,
    /** Its one process, or each broker of a cluster in the order of their ids, which start at 1. */
    readonly programs: Program[],
    readonly dir: string,
  ) {}

  async start(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.start()));
  }

  async stop(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.stop()));
  }

  async kill(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.kill()));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    await rm(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A new folder that PostgreSQL can reach, whoever it runs as. */
async function temporaryFolder(): Promise<string> {
  const parent = isRoot() && (await closedFolder(tmpdir())) ? '/tmp' : tmpdir();
  const dir = await mkdtemp(join(parent, 'trimodal-'));
  await chmod(dir, 0o711);
  return dir;
}

async function startTemporary<Settings>(
  prepare: (dir: string) => Promise<{ settings: Settings; programs: Program[] }>,
): Promise<Service<Settings>> {
  const dir = await temporaryFolder();
  let service: Service<Settings> | undefined;
  try {
    const { settings, programs } = await prepare(dir);
    service = new Service(settings, programs, dir);
    await service.start();
    return service;
  } catch (error) {
    await (service?.dispose() ?? rm(dir, { recursive: true, force: true }));
    throw error;
  }
}

export interface TemporaryKafkaOptions extends KafkaOptions {
  brokers?: number;
  /** The ports of further listeners on the first broker, whose keys and users go in `properties`. */
  listeners?: Partial<Record<SecureProtocol, number>>;
}

export function startKafka(options: TemporaryKafkaOptions = {}): Promise<Service<{ brokers: string[] }>> {
  return startTemporary(async (dir) => {
    const cluster: KafkaNode[] = [];
    for (let id = 1; id <= (options.brokers ?? 1); id++) {
      const ports = { PLAINTEXT: await freePort(), CONTROLLER: await freePort() };
      cluster.push({
        dir: join(dir, `kafka-${id}`),
        log: join(dir, `kafka-${id}.log`),
        ports: id === 1 ? { ...ports, ...options.listeners } : ports,
      });
    }
    const brokers = cluster.map(({ ports }) => `${LOOPBACK}:${ports.PLAINTEXT}`);
    return { settings: { brokers }, programs: await prepareKafka(cluster, options) };
  });
}

async function serverIn(dir: string, name: string): Promise<Server> {
  return {
    dir: join(dir, name),
    log: join(dir, `${name}.log`),
    port: await freePort(),
    password: randomPassword(),
  };
}

export function startPostgres(): Promise<Service<{ url: string }>> {
  return startTemporary(async (dir) => {
    const server = await serverIn(dir, 'postgresql');
    return { settings: { url: postgresUrl(server) }, programs: [await preparePostgres(server)] };
  });
}

export function startMinio(): Promise<Service<S3Settings>> {
  return startTemporary(async (dir) => {
    const server = await serverIn(dir, 'minio');
    return { settings: s3Settings(server), programs: [await prepareMinio(server)] };
  });
}

export interface Services {
  kafka: Service<{ brokers: string[] }>;
  database: Service<{ url: string }>;
  s3: Service<S3Settings>;
  /** A partial configuration that points the apps at all three. */
  settings: { kafka: { brokers: string[] }; database: { url: string }; s3: S3Settings };
  dispose(): Promise<void>;
}

export async function startServices(kafkaOptions?: TemporaryKafkaOptions): Promise<Services> {
  const starting = [startKafka(kafkaOptions), startPostgres(), startMinio()] as const;
  const dispose = async (): Promise<void> => {
    await Promise.allSettled(starting.map(async (service) => (await service).dispose()));
  };
  try {
    const [kafka, database, s3] = await Promise.all(starting);
    const settings = { kafka: kafka.settings, database: database.settings, s3: s3.settings };
    return { kafka, database, s3, settings, dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}
