import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, runTool, startKafka } from '@trimodal/cli/stack';
import { APPS, loadConfig, parseConfig } from '@trimodal/config';
import { KafkaClient } from '@trimodal/kafka';
import { ROOT, tempDir } from '@trimodal/testing';
import { INSTALL_MS, tool } from './tools';

const dir = tempDir();
let services;

beforeAll(async () => {
  const args = ['--file', join(ROOT, 'docker-compose.yml'), 'config', '--format=json'];
  ({ services } = JSON.parse(await runTool(await tool('docker-compose'), args, { env: { HOME: dir } })));
}, INSTALL_MS);

async function makeSecrets() {
  const [shell, ...args] = [...services.secrets.entrypoint, ...services.secrets.command];
  await runTool(
    shell,
    args.map((arg) => arg.replaceAll('$$', '$')),
    { cwd: dir },
  );
  return ['postgres', 'minio'].map((name) => readFileSync(join(dir, name), 'utf8'));
}

it('publishes the four apps and Kafka, on loopback only', () => {
  const ports = Object.values(services).flatMap(({ ports = [] }) => ports);

  expect(ports.map(({ host_ip, published }) => `${host_ip}:${published}`).sort()).toEqual(
    [8080, 8081, 8082, 8083, 9092].map((port) => `127.0.0.1:${port}`),
  );
});

it('makes random passwords once', async () => {
  const passwords = await makeSecrets();

  expect(passwords.join(' ')).toMatch(/^([0-9a-f]{32}) (?!\1)[0-9a-f]{32}$/);
  expect(await makeSecrets()).toEqual(passwords);
});

it.each(Object.entries(APPS))(
  "gives %s a configuration that it accepts, with the servers' passwords",
  async (app, section) => {
    const [postgres, minio] = await makeSecrets();
    const { environment, ports, build, healthcheck } = services[app];

    const config = loadConfig({
      dataDir: dir,
      env: {
        ...environment,
        TRIMODAL_CONFIG: environment.TRIMODAL_CONFIG.replace(services.secrets.working_dir, dir),
      },
    });

    expect(build.args).toEqual({ APP: app });
    expect(healthcheck.test.at(-1)).toContain(`:${config[section].port}/ready`);
    expect(config).toMatchObject({
      [section]: { port: ports[0].target },
      publicUrls: { [section]: `http://localhost:${ports[0].published}` },
      database: { url: `postgres://trimodal:${postgres}@postgres:5432/trimodal` },
      s3: { accessKeyId: services.minio.environment.MINIO_ROOT_USER, secretAccessKey: minio },
    });
  },
);

it('has broker settings with which a real Kafka takes a record', async () => {
  // The image turns KAFKA_NODE_ID into node.id. Only the addresses are ours.
  const ports = { 19092: await freePort(), 9092: await freePort(), 9093: await freePort() };
  const properties = Object.entries(services.kafka.environment).map(([name, value]) => [
    name.slice('KAFKA_'.length).toLowerCase().replaceAll('_', '.'),
    value.replace(/(?<=\/\/|@)[\w.]*:(\d+)/g, (_address, port) => `127.0.0.1:${ports[port]}`),
  ]);
  const kafka = await startKafka({
    listeners: { PLAINTEXT: ports[9092] },
    properties: Object.fromEntries(properties),
  });
  const config = parseConfig({ kafka: { brokers: [`127.0.0.1:${ports[19092]}`] } });
  const client = new KafkaClient(config, { clientId: 'test', topics: [config.topics.trainEvents] });

  try {
    await client.prepare();
    await client.send([{ topic: 'train.events', value: '{}' }]);
    expect((await client.offsets.extents('train.events')).map(({ end }) => end).sort()).toEqual([0, 0, 1]);
  } finally {
    await client.close();
    await kafka.dispose();
  }
});
