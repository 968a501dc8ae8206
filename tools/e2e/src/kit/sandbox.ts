import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AppName, APPS, type Config, mergeSettings, parseConfig, type Settings } from '@trimodal/config';
import { TOPIC_NAMES } from '@trimodal/events';
import { type IncomingRecord, KafkaClient, readTopic } from '@trimodal/kafka';
import { Client } from 'pg';
import { type Finished, type RunOptions, trimodal } from './programs';
import { FaultProxy } from './proxy';
import { RunningApp } from './running-app';

export interface StartOptions {
  /** Otherwise the app is returned as soon as it listens. Default: true. */
  ready?: boolean;
  env?: Record<string, string>;
  /** Another build's `main.js`. */
  main?: string;
}

/** A hub of one's own on shared servers: its own topics, groups, database and bucket, and free ports. */
export class Sandbox {
  readonly id = `t${randomBytes(6).toString('hex')}`;
  readonly config: Config;
  readonly kafka: KafkaClient;
  private readonly serverUrl: string;
  private readonly settings: Settings;
  private readonly apps: RunningApp[] = [];
  private readonly proxies: FaultProxy[] = [];
  private files = 0;
  private folder?: string;

  /** `settings` are as in the configuration file. `services` default to those of Jest's global set-up. */
  constructor(
    settings: Settings = {},
    services = JSON.parse(process.env.TRIMODAL_TEST_SERVICES ?? '') as Settings,
  ) {
    const { id } = this;
    this.serverUrl = parseConfig(services).database.url;
    const own = {
      kafka: { groupPrefix: `${id}.` },
      topics: Object.fromEntries(
        Object.entries(TOPIC_NAMES).map(([key, name]) => [key, { name: `${id}.${name}` }]),
      ),
      database: { url: new URL(`/${id}`, this.serverUrl).href },
      s3: { bucket: id },
      ...Object.fromEntries(Object.values(APPS).map((section) => [section, { port: 0 }])),
    };
    this.settings = mergeSettings(services, own, settings);
    this.config = parseConfig(this.settings);
    this.kafka = new KafkaClient(this.config, { clientId: id });
  }

  /** A scratch folder that goes with the sandbox. */
  get dir(): string {
    return (this.folder ??= mkdtempSync(join(tmpdir(), 'trimodal-sandbox-')));
  }

  async open(): Promise<this> {
    await query(this.serverUrl, `CREATE DATABASE ${this.id}`);
    return this;
  }

  /** Starts a built app, with `settings` over the sandbox's. */
  async start(name: AppName, settings: Settings = {}, options: StartOptions = {}): Promise<RunningApp> {
    const app = await this.launch(name, settings, options).listening();
    if (options.ready ?? true) await app.logged('Ready');
    return app;
  }

  /** The same, without waiting for anything. */
  launch(name: AppName, settings: Settings = {}, { env, main }: StartOptions = {}): RunningApp {
    const app = new RunningApp(name, { ...this.environment(settings), ...env }, main);
    this.apps.push(app);
    return app;
  }

  /** Runs the command against the sandbox, and the newest replica of each app. */
  trimodal(args: string[], options: RunOptions = {}): Promise<Finished> {
    const ports = this.apps
      .filter(({ url }) => url)
      .map(({ name, url }) => [APPS[name], { port: new URL(url).port }]);
    const env = this.environment(Object.fromEntries(ports) as Settings);
    return trimodal(args, { ...options, env: { ...env, ...options.env } });
  }

  /** The variables that point a program at the sandbox. */
  environment(settings: Settings = {}): Record<string, string> {
    const file = join(this.dir, `config-${++this.files}.json`);
    writeFileSync(
      file,
      JSON.stringify(mergeSettings({ views: { stagingDir: this.dir } }, this.settings, settings)),
    );
    return { TRIMODAL_CONFIG: file, TRIMODAL_DATA_DIR: this.dir };
  }

  /** A link that can be broken, and the settings that send an app through it. */
  async proxy(service: 'kafka' | 'database' | 's3'): Promise<{ proxy: FaultProxy; settings: Settings }> {
    const { kafka, database, s3 } = this.config;
    const [key, address] = {
      kafka: ['brokers', kafka.brokers[0]],
      database: ['url', database.url],
      s3: ['endpoint', s3.endpoint],
    }[service];
    const proxy = await FaultProxy.to(Number(/:(\d+)(\/|$)/.exec(address)![1]));
    this.proxies.push(proxy);
    return { proxy, settings: { [service]: { [key]: proxy.reroute(address) } } };
  }

  /** Creates a topic as the apps would. Its name must start with the sandbox's `id` to be cleaned up. */
  async createTopic(name: string, partitions = 3): Promise<string> {
    const creator = new KafkaClient(this.config, {
      clientId: this.id,
      topics: [{ name, partitions, retention: Infinity }],
    });
    await creator.prepare().finally(() => creator.close());
    return name;
  }

  /** All that a topic holds now, by partition and offset. */
  async records(topic: string): Promise<(IncomingRecord & { partition: number })[]> {
    const all: (IncomingRecord & { partition: number })[] = [];
    await readTopic(this.kafka, { topic, fromBeginning: true, untilEnd: true }, ({ partition, records }) => {
      for (const record of records) all.push(Object.assign(record, { partition }));
    });
    return all.sort((a, b) => a.partition - b.partition || a.offset - b.offset);
  }

  /** The same, as parsed JSON values. */
  async values<T>(topic: string): Promise<T[]> {
    return (await this.records(topic)).map(({ value }) => JSON.parse(String(value)) as T);
  }

  /** Tables need their schema's name. */
  sql<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return query(this.config.database.url, text, values);
  }

  /** The bucket stays: it goes with the S3 server's folder. */
  async close(): Promise<void> {
    await Promise.all(this.apps.map((app) => app.stop('SIGKILL')));
    for (const proxy of this.proxies) proxy.close();
    await this.kafka.administer(async (admin) => {
      const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(this.id));
      if (topics.length > 0) await admin.deleteTopics({ topics, timeout: 30_000 });
    });
    await this.kafka.close();
    await query(this.serverUrl, `DROP DATABASE IF EXISTS ${this.id} WITH (FORCE)`);
    rmSync(this.dir, { recursive: true, force: true });
  }
}

/** A sandbox that is open for the enclosing suite. Call it beside `it`, not inside. */
export function useSandbox(settings?: Settings): Sandbox {
  const sandbox = new Sandbox(settings);
  beforeAll(() => sandbox.open());
  afterAll(() => sandbox.close());
  return sandbox;
}

async function query<Row>(connectionString: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = new Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text, values)).rows as Row[];
  } finally {
    await client.end();
  }
}
