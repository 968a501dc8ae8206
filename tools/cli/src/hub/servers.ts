// The Kafka, PostgreSQL and S3 servers of the local hub.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '@trimodal/config';
import { prepareKafka } from '../stack/kafka';
import { prepareMinio, s3Settings } from '../stack/minio';
import { freePort, isPortFree, LOOPBACK } from '../stack/ports';
import { postgresUrl, preparePostgres } from '../stack/postgres';
import { randomPassword, type Server } from '../stack/server';
import { say } from '../stack/toolchain/steps';
import { logFile, writeSecretJson } from './data-folder';
import type { Part } from './supervisor';

const USUAL_KAFKA_PORT = 9092;

/** What lasts from one start to the next, also while the configuration points a service elsewhere. */
interface Remembered {
  kafka?: { port: number; controllerPort?: number };
  postgresql?: { port: number; password: string };
  minio?: { port: number; password: string };
}

export interface LocalServer {
  /** Points the apps at it. */
  settings: Settings;
  /** Installs it and creates its storage, where that is still to do. */
  prepare(): Promise<Part>;
}

/** The user's settings that each take the place of a local server. */
export function servicesElsewhere(user: Settings): string[] {
  return ['kafka.brokers', 'database.url', 's3.endpoint'].filter((setting) => {
    const [section, key] = setting.split('.');
    return (user[section] as Settings | null)?.[key];
  });
}

/** The servers that the user's own settings leave to the hub, each with a free port. */
export async function localServers(dataDir: string, user: Settings): Promise<LocalServer[]> {
  const elsewhere = servicesElsewhere(user);
  const file = join(dataDir, 'servers.json');
  const remembered = readRemembered(file);

  const servers = [];
  if (!elsewhere.includes('kafka.brokers')) servers.push(await kafka(dataDir, remembered));
  if (!elsewhere.includes('database.url')) servers.push(await postgresql(dataDir, remembered));
  if (!elsewhere.includes('s3.endpoint')) servers.push(await minio(dataDir, remembered));
  writeSecretJson(file, remembered);
  return servers;
}

function readRemembered(file: string): Remembered {
  try {
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Remembered) : {};
  } catch (error) {
    // The parser's own message quotes the text, which holds passwords.
    throw new Error(`${file} cannot be read as JSON.`, { cause: error });
  }
}

/** Apps and commands look these ports up, so a taken one need not stop the hub. */
async function portFor(name: string, wanted?: number): Promise<number> {
  if (wanted && (await isPortFree(wanted))) return wanted;
  const port = await freePort();
  if (wanted) say(`Port ${wanted} is taken, so ${name} moves to port ${port}.`);
  return port;
}

async function kafka(dataDir: string, remembered: Remembered): Promise<LocalServer> {
  const port = await portFor('Kafka', remembered.kafka?.port ?? USUAL_KAFKA_PORT);
  const controllerPort = await portFor("Kafka's controller", remembered.kafka?.controllerPort);
  remembered.kafka = { port, controllerPort };

  const ports = { PLAINTEXT: port, CONTROLLER: controllerPort };
  const node = { dir: join(dataDir, 'kafka'), log: logFile(dataDir, 'kafka'), ports };
  const address = `${LOOPBACK}:${port}`;
  return {
    settings: { kafka: { brokers: [address] } },
    prepare: async () => ({ program: (await prepareKafka([node]))[0], address }),
  };
}

async function withPassword(
  name: 'postgresql' | 'minio',
  dataDir: string,
  remembered: Remembered,
): Promise<Server> {
  const port = await portFor(name, remembered[name]?.port);
  const password = remembered[name]?.password ?? randomPassword();
  remembered[name] = { port, password };
  return { dir: join(dataDir, name), log: logFile(dataDir, name), port, password };
}

async function postgresql(dataDir: string, remembered: Remembered): Promise<LocalServer> {
  const server = await withPassword('postgresql', dataDir, remembered);
  return {
    settings: { database: { url: postgresUrl(server) } },
    prepare: async () => ({ program: await preparePostgres(server), address: `${LOOPBACK}:${server.port}` }),
  };
}

async function minio(dataDir: string, remembered: Remembered): Promise<LocalServer> {
  const server = await withPassword('minio', dataDir, remembered);
  const s3 = s3Settings(server);
  return {
    settings: { s3 },
    prepare: async () => ({
      program: await prepareMinio(server, { syncWrites: true }),
      address: s3.endpoint,
    }),
  };
}
