import { once } from 'node:events';
import { mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { mergeSettings } from '@trimodal/config';
import { tempDir } from '@trimodal/testing';
import { freePort } from '../stack/ports';
import { localServers } from './servers';

const base = tempDir();
const ELSEWHERE = {
  kafka: { brokers: ['127.0.0.1:1'] },
  database: { url: 'postgres://127.0.0.1:2/db' },
  s3: { endpoint: 'http://127.0.0.1:3' },
};

async function aDataDir(kafkaPort?) {
  const dir = mkdtempSync(join(base, 'hub-'));
  writeFileSync(
    join(dir, 'servers.json'),
    JSON.stringify({ kafka: { port: kafkaPort ?? (await freePort()) } }),
  );
  return dir;
}

async function settingsOf(dir, user = {}) {
  return mergeSettings(...(await localServers(dir, user)).map(({ settings }) => settings));
}

afterEach(() => jest.restoreAllMocks());

it.each(Object.keys(ELSEWHERE))('leaves out %s when it is configured elsewhere', async (section) => {
  const settings = await settingsOf(await aDataDir(), { [section]: ELSEWHERE[section] });

  expect(Object.keys(settings)).toEqual(Object.keys(ELSEWHERE).filter((other) => other !== section));
});

it('still runs a server of which only other settings are given', async () => {
  const user = { kafka: null, database: { poolSize: 3, url: '' }, s3: { bucket: 'mine' } };

  expect(Object.keys(await settingsOf(await aDataDir(), user))).toEqual(['kafka', 'database', 's3']);
});

it('gives each hub passwords of its own, privately, and keeps them while a service is elsewhere', async () => {
  const dir = await aDataDir();
  const secrets = ({ database, s3 }) => [new URL(database.url).password, s3.secretAccessKey];
  const first = secrets(await settingsOf(dir));

  await settingsOf(dir, ELSEWHERE);

  expect(secrets(await settingsOf(dir))).toEqual(first);
  expect(new Set([...first, ...secrets(await settingsOf(await aDataDir()))]).size).toBe(4);
  expect(statSync(join(dir, 'servers.json')).mode & 0o077).toBe(0);
});

it('names a taken port, and remembers the one that it took instead', async () => {
  const taken = await freePort();
  const squatter = createServer().listen(taken, '127.0.0.1');
  await once(squatter, 'listening');
  const dir = await aDataDir(taken);
  const stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);

  const { kafka } = await settingsOf(dir).finally(() => squatter.close());

  const { port } = JSON.parse(readFileSync(join(dir, 'servers.json'), 'utf8')).kafka;
  expect(kafka.brokers).toEqual([`127.0.0.1:${port}`]);
  expect(stderr.mock.calls).toEqual([[`Port ${taken} is taken, so Kafka moves to port ${port}.\n`]]);
});
