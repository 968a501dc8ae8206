import { parseConfig } from '@trimodal/config';
import { UNOBSERVED } from '@trimodal/kafka';
import { Telemetry } from '@trimodal/telemetry';
import { useSandbox } from '@trimodal/testing/live';
import { BatchStore, Database, DatabaseUnavailableError } from './index';

class Notes1800000000000 {
  up = (runner) => runner.query('CREATE TABLE notes (topic text, note text, id serial)');
}

const databases = [];
afterAll(() => Promise.all(databases.map((database) => database.onApplicationShutdown())));
const box = useSandbox();

function replica(config = box.config) {
  const database = new Database(config, { name: 'test', entities: [], migrations: [Notes1800000000000] });
  databases.push(database);
  const store = new BatchStore(database, UNOBSERVED.log, new Telemetry());
  const deliver = (topic, from, notes, appendedAtMs = 1000) => {
    const records = notes.map((note, index) => ({
      offset: from + index,
      appendedAtMs,
      key: null,
      value: Buffer.from(note),
    }));
    const batch = {
      group: 'g',
      topic,
      partition: 0,
      records,
      end: { nextOffset: from + notes.length, appendedAtMs },
    };
    return store.store(batch, async (session, unseen) => {
      const values = unseen.records.map(({ value }) => String(value));
      await session.query('INSERT INTO notes SELECT $1, unnest($2::text[])', [topic, values]);
    });
  };
  return { database, deliver, position: (topic) => store.position({ group: 'g', topic, partition: 0 }) };
}

const notesOf = async (topic) =>
  (await box.sql('SELECT note FROM test.notes WHERE topic = $1 ORDER BY id', [topic])).map(
    ({ note }) => note,
  );

it('migrates once and stores a batch once, when replicas start and deliver together', async () => {
  await Promise.all([replica(), replica(), replica()].map(({ deliver }) => deliver('race', 0, ['a', 'b'])));

  expect(await notesOf('race')).toEqual(['a', 'b']);
  expect(await box.sql('SELECT count(*)::int FROM test.migrations')).toEqual([{ count: 2 }]);
});

it('stores the new part of an overlapping batch, and is not moved back by an old one', async () => {
  const { deliver, position } = replica();

  await deliver('overlap', 0, ['a', 'b']);
  await deliver('overlap', 1, ['b', 'c']);
  await deliver('overlap', 0, ['a']);

  expect(await notesOf('overlap')).toEqual(['a', 'b', 'c']);
  expect(await position('overlap')).toEqual({ nextOffset: 3, appendedAtMs: 1000 });
});

it('takes the records of a recreated topic, whose offsets it has seen before', async () => {
  const { deliver, position } = replica();

  await deliver('recreated', 0, ['a', 'b']);
  await deliver('recreated', 0, ['new'], 2000);
  await deliver('recreated', 0, ['new'], 2000);

  expect(await notesOf('recreated')).toEqual(['a', 'b', 'new']);
  expect(await position('recreated')).toEqual({ nextOffset: 1, appendedAtMs: 2000 });
});

it('keeps a record that the database refuses, and stores its neighbours', async () => {
  const { deliver, position } = replica();

  await deliver('poison', 0, ['a', 'b', 'nul\0', 'c', 'd']);

  expect(await notesOf('poison')).toEqual(['a', 'b', 'c', 'd']);
  expect(
    await box.sql(
      `SELECT "offset"::int, encode(value, 'escape') AS value, reason FROM test.rejected_records`,
    ),
  ).toEqual([{ offset: 2, value: 'nul\\000', reason: expect.stringContaining('0x00') }]);
  expect((await position('poison')).nextOffset).toBe(5);
});

it('names an outage, and stores once what was committed without a reply', async () => {
  const { proxy, settings } = await box.proxy('database');
  const { deliver } = replica(parseConfig(settings));
  proxy.cut();
  await expect(deliver('outage', 0, ['a'])).rejects.toThrow(DatabaseUnavailableError);
  proxy.restore();
  await deliver('outage', 0, ['a']);

  proxy.loseReplyTo = (request) => request.includes('COMMIT');
  await expect(deliver('outage', 1, ['b'])).rejects.toThrow(DatabaseUnavailableError);
  proxy.loseReplyTo = undefined;
  await deliver('outage', 1, ['b']);

  expect(await notesOf('outage')).toEqual(['a', 'b']);
});
