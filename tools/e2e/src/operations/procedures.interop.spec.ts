// Runs the procedures of docs/operations.md as they are written there.
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { jdkTool, mavenClassPath, pinnedEnvironment, startKafka } from '@trimodal/cli/stack';
import { TOPIC_NAMES } from '@trimodal/events';
import { eventually, ROOT, run } from '@trimodal/testing';
import { call } from '@trimodal/testing/gateway';
import { Sandbox } from '@trimodal/testing/live';
import { INSTALL_MS } from '../deploy/tools';
import { anInterval, RoadClient } from '../road/client';
import { drained } from '../sea/hub';
import { commandsUnder } from './manual';

const KAFKA_TOOLS = {
  'kafka-console-producer.sh': 'ConsoleProducer',
  'kafka-consumer-groups.sh': 'consumer.group.ConsumerGroupCommand',
};
const example = (name) => readFileSync(join(ROOT, 'examples', name));
let broker, box, env, gateway, runtime, tracker;

async function start() {
  const names = ['train-soap-gateway', 'runtime-processing-api', 'ais-track-handler'];
  [gateway, runtime, tracker] = await Promise.all(names.map((name) => box.start(name)));
}

beforeAll(async () => {
  // A broker of its own, for the topics' and groups' usual names.
  broker = await startKafka();
  box = await new Sandbox({
    kafka: { ...broker.settings, groupPrefix: null },
    topics: Object.fromEntries(Object.entries(TOPIC_NAMES).map(([key, name]) => [key, { name }])),
    rail: { answerTimeout: '60s' },
  }).open();
  const jars = await mavenClassPath('kafka-tools', join(__dirname, 'kafka-tools', 'pom.xml'));
  for (const [script, main] of Object.entries(KAFKA_TOOLS)) {
    const text = `#!/bin/sh\nexec '${await jdkTool('java')}' -cp '${jars}' org.apache.kafka.tools.${main} "$@"\n`;
    writeFileSync(join(box.dir, script), text, { mode: 0o755 });
  }
  env = {
    ...box.environment(),
    PATH: [box.dir, join(await pinnedEnvironment('postgresql'), 'bin'), process.env.PATH].join(delimiter),
    DATABASE_URL: box.config.database.url,
    BROKERS: broker.settings.brokers.join(),
  };
  await start();
}, INSTALL_MS);
afterAll(async () => {
  await box?.close();
  await broker?.dispose();
});

async function follow(heading, adapt = (script) => script) {
  const args = ['-eo', 'pipefail', '-c', adapt(commandsUnder(heading))];
  const { code, stderr } = await run('bash', args, { cwd: box.dir, env });
  expect(code === 0 ? '' : stderr).toBe('');
}

function correct(name, wrong, right) {
  writeFileSync(join(box.dir, name), readFileSync(join(box.dir, name), 'utf8').replace(wrong, right));
}

const notify = (trainNumber) =>
  call(gateway, 'NotifyArrival', { trainNumber, stationCode: 'A', actualTime: '2026-05-04T06:00:00Z' });
const statusOf = async (trainNumber) => (await call(gateway, 'GetTrainStatus', { trainNumber })).fields;
const road = () => new RoadClient(runtime, 'default');
const driverKeys = async () => (await road().get('/drivers')).body.drivers.map(({ driverKey }) => driverKey);
const roadRecord = (event) => ({
  topic: 'runtime.events',
  value: JSON.stringify({ tenantKey: 'default', ...event }),
});
const drive = (driverKey) =>
  anInterval('DRIVE', '2026-05-04T06:00:00Z', '2026-05-04T08:00:00Z', { driverKey });
const rejected = (schema) => box.sql(`SELECT reason FROM ${schema}.rejected_records`);

it('restores a dump, and catches up with all that reached Kafka after it', async () => {
  const lines = example('ships.nmea').toString().split('\n');
  const feed = (part) => box.kafka.send([{ topic: 'NMEA_TOPIC', key: 'coast', value: part.join('\n') }]);
  const state = async () => {
    await drained(box);
    return {
      trains: [await statusOf('before'), await statusOf('after')],
      drivers: await driverKeys(),
      files: (await road().get('/tachograph-files')).body,
      tracks: await box.sql(
        'SELECT mmsi, count(*), max(version) FROM sea.messages GROUP BY mmsi ORDER BY mmsi',
      ),
    };
  };
  await notify('before');
  await road().import({ 'card.ddd': example('driver-card.ddd') });
  await feed(lines.slice(0, lines.length / 2));
  await drained(box);

  await follow('Backing up PostgreSQL');
  await notify('after');
  await feed(lines.slice(lines.length / 2));
  await box.kafka.send(drive('13:AFTER000000001').map(roadRecord));
  await eventually(async () => expect(await driverKeys()).toContain('13:AFTER000000001'));
  const before = await state();
  await Promise.all([gateway, runtime, tracker].map((app) => app.stop()));
  await follow('Restoring PostgreSQL');
  expect(await box.sql("SELECT FROM rail.movements WHERE train_number = 'after'")).toEqual([]);
  await start();

  expect(before.trains).toMatchObject([{ status: 'ARRIVED' }, { status: 'ARRIVED' }]);
  await eventually(async () => expect(await state()).toEqual(before));
});

it('rebuilds the rail projection', async () => {
  const before = await statusOf('before');
  await gateway.stop();

  await follow('Rebuilding the rail projection');
  gateway = await box.start('train-soap-gateway');

  expect(await statusOf('before')).toEqual(before);
});

it('rebuilds the hourly views in a new bucket', async () => {
  const archive = async (bucket) => {
    const builder = await box.start('event-view-builder', { s3: { bucket } });
    await builder.json('/api/flush', {});
    return builder.json('/api/views/train.events').finally(() => builder.stop());
  };
  const before = await archive(box.id);

  await follow('Rebuilding the hourly views');

  expect(before.hours).not.toEqual([]);
  expect(await archive(`${box.id}-new`)).toEqual(before);
});

it('replays a corrected train event, and rejects again what was left wrong', async () => {
  const [sent] = await box.values('train.events');
  const event = { ...sent, eventId: 'typo', trainNumber: 'Käpylä', eventType: 'ARIVAL' };
  await box.kafka.send([
    { topic: 'train.events', key: 'Käpylä', value: JSON.stringify(event, null, 2) },
    { topic: 'train.events', value: Buffer.from([0, 255, 10]) },
  ]);
  await eventually(async () => expect(await rejected('rail')).toHaveLength(2));

  await follow('Exporting records');
  correct('replay.tsv', 'ARIVAL', 'ARRIVAL');
  await follow('Sending records again');

  expect(await statusOf('Käpylä')).toMatchObject({ status: 'ARRIVED' });
  expect(await rejected('rail')).toEqual([{ reason: expect.stringContaining('not-json') }]);
});

it('replays a corrected road event', async () => {
  const forRoad = (script) => script.replaceAll('rail.', 'road.').replace('train.events', 'runtime.events');
  await box.kafka.send([roadRecord({ ...drive('13:REPLAYED000001')[0], eventType: 'DIRVE' })]);
  await eventually(async () => expect(await rejected('road')).toHaveLength(1));

  await follow('Exporting records', forRoad);
  correct('replay.tsv', 'DIRVE', 'DRIVE');
  await follow('Sending records again', forRoad);

  await eventually(async () => expect(await driverKeys()).toContain('13:REPLAYED000001'));
  expect(await rejected('road')).toEqual([]);
});

it('replays a corrected NMEA line', async () => {
  await box.kafka.send([
    { topic: 'NMEA_TOPIC', key: 'harbour', value: '!AIVDM,1,1,,A,13@nu`@P1j0gH>PP8AT3JBip0000,0*00' },
  ]);
  await drained(box);

  await follow('Exporting NMEA lines');
  correct('replay.nmea', '*00', '*7A');
  await follow('Sending NMEA lines again');
  await drained(box);

  expect((await tracker.json('/api/ais/tracks/219004321/messages?order=desc')).items[0]).toMatchObject({
    source: 'harbour',
  });
});
