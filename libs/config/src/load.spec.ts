import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '@trimodal/testing';
import { appUrl, catalogue, loadConfig, parseConfig } from './index';

const dir = tempDir();
const empty = tempDir();

function load(yaml, env = {}, dataDir = empty) {
  const config = join(dir, 'trimodal.yaml');
  writeFileSync(config, yaml);
  return loadConfig({ config, env, dataDir });
}

function problemsOf(yaml, env) {
  try {
    load(yaml, env);
  } catch (error) {
    return error.problems;
  }
}

it('has valid defaults, on loopback', () => {
  const config = load('');

  expect(appUrl(config, 'rail')).toBe('http://127.0.0.1:8080');
  expect(config.views.flushInterval).toBe(600_000);
  expect(config.topics.trainEvents).toMatchObject({
    name: 'train.events',
    partitions: 3,
    retention: Infinity,
  });
});

it('lays the environment over the file over the local hub', () => {
  writeFileSync(
    join(dir, 'hub.json'),
    JSON.stringify({ rail: { port: 1 }, road: { port: 2 }, sea: { port: 3 } }),
  );

  const config = load('road: {port: 20}\nsea: {port: 30}', { TRIMODAL_SEA_PORT: '300' }, dir);

  expect([config.rail.port, config.road.port, config.sea.port]).toEqual([1, 20, 300]);
});

it.each(['many', '80.5', '-1', '65536'])('says what a port must be, where it is %s', (port) => {
  expect(() => parseConfig({ rail: { port } })).toThrow('rail.port must be a whole number from 0 to 65535');
});

it('finds an app that was given port 0 on the port that the local hub took', () => {
  writeFileSync(join(dir, 'hub.json'), JSON.stringify({ rail: { port: 12345 } }));

  const config = load('rail: {port: 0}', {}, dir);

  expect([config.rail.port, appUrl(config, 'rail')]).toEqual([0, 'http://127.0.0.1:12345']);
});

it('keeps the defaults that a section leaves out', () => {
  expect(load('topics:\n  nmea:\n    retention: 30d\nviews:\n').topics.nmea).toMatchObject({
    name: 'NMEA_TOPIC',
    partitions: 3,
    retention: 30 * 86_400_000,
  });
});

it('reads lists, durations, sizes and flags from the environment', () => {
  const config = load('', {
    TRIMODAL_KAFKA_BROKERS: 'a:1, b:2',
    TRIMODAL_VIEWS_FLUSH_INTERVAL: '90s',
    TRIMODAL_VIEWS_STAGING_BUDGET: '2 gb',
    TRIMODAL_VIEWS_TOPICS: '[{topic: AISMESSAGE_TOPIC, lateness: 1h}]',
    TRIMODAL_TOPICS_CREATE: 'False',
  });

  expect(config.kafka.brokers).toEqual(['a:1', 'b:2']);
  expect(config.topics.create).toBe(false);
  expect(config.views).toMatchObject({
    flushInterval: 90_000,
    stagingBudget: 2 * 1024 ** 3,
    topics: [{ topic: 'AISMESSAGE_TOPIC', lateness: 3_600_000 }],
  });
});

it('reads a file saved on Windows, and leaves a password of digits as it is', () => {
  expect(load('\uFEFFs3:\r\n  secretAccessKey: 0123\r\n').s3.secretAccessKey).toBe('0123');
});

it('names every wrong key, and no value', () => {
  const problems = problemsOf(
    'database: {url: "mysql://u:hunter2@db"}\nrail: {prot: 1, port: many}\nviews: {flushInterval: 600}\nauth: {keys: [{name: a, hash: hunter2}]}',
    { TRIMODAL_VIEWS_FLUSH_INTERVL: 'hunter2', TRIMODAL_KAFKA_SASL_MECHANISM: 'PLAIN' },
  );

  expect(problems.map((problem) => problem.split(' ')[0]).sort()).toEqual([
    'TRIMODAL_VIEWS_FLUSH_INTERVL',
    'auth.keys.0.hash',
    'database.url',
    'kafka.sasl.password',
    'kafka.sasl.username',
    'rail.port',
    'rail.prot',
    'views.flushInterval',
  ]);
  expect(problems.join()).not.toContain('hunter2');
});

it('gives the line of broken YAML without quoting it', () => {
  const problems = problemsOf('s3:\n  bucket: abc\n  secretAccessKey: hunter2: x\n');

  expect(problems).toEqual([expect.stringContaining('line 3')]);
  expect(problems[0]).not.toContain('hunter2');
});

it.each([
  ['begins with a star', '    password: *hunter2'],
  ['follows its colon with no space', '    {password:hunter2}'],
  ['holds a comma', '    {password: abc,hunter2}'],
])('gives the line of a password that %s, without showing it', (_how, line) => {
  const problems = problemsOf(`kafka:\n  sasl:\n${line}\n`);

  expect(problems).toEqual([expect.stringMatching(/line 3 .*quotes/)]);
  expect(problems[0]).not.toContain('hunter2');
});

it('reads anchors, and settings that are left empty', () => {
  const config = load('rail:\n  host: &host localhost\n  port:\nsea: {host: *host, port: }\n');

  expect(config.sea).toMatchObject({ host: 'localhost', port: 8082 });
});

it('refuses a value of the wrong shape in every setting, by name', () => {
  for (const { path, setting } of catalogue()) {
    const wrong = setting.form === 'mapping' ? ['a'] : { a: ['b'] };
    const settings = path.reduceRight((value, key) => ({ [key]: value }), wrong);
    if (path[1] === 'sasl') settings.kafka.sasl.mechanism ??= 'plain';

    expect(() => parseConfig(settings)).toThrow(`${path.join('.')} must`);
  }
});

it('gives every setting a variable of its own', () => {
  const variables = catalogue().map(({ variable }) => variable);

  expect(new Set(variables).size).toBe(variables.length);
});
