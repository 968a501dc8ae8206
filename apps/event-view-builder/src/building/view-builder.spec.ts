import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HeadObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { SEEDED, tempDir } from '@trimodal/testing';
import { mockClient } from 'aws-sdk-client-mock';
import fc from 'fast-check';
import { JsonScanner } from '../archive/json-scanner';
import { StagingFolder } from '../staging/staging-folder';
import { MemoryStore } from '../storage/memory-store';
import { S3Store } from '../storage/s3-store';
import { ViewBuilder } from './view-builder';

const HOUR = 3_600_000;
const NOON = Date.parse('2027-01-02T12:00:00Z');
const key = (hour, tree = '') => `${tree}trains/date=2027-01-02/hour=${hour}/partition-0.jsonl`;
const root = tempDir();
let replicas = 0;

function event(offset, hour = 12, appendedAtMs = NOON) {
  const timestamp = new Date(NOON + (hour - 12) * HOUR).toISOString();
  return { offset, appendedAtMs, value: Buffer.from(JSON.stringify({ timestamp, name: 'Zürich' })) };
}

function replica(store, commits = []) {
  const dir = join(root, String(++replicas));
  const rules = new Map([['trains', { scanner: new JsonScanner(['timestamp']), latenessMs: 3 * HOUR }]]);
  const builder = new ViewBuilder(store, new StagingFolder(dir), { rules, budgetBytes: 1e6 });
  const assign = (partitions = [{ topic: 'trains', partition: 0 }]) =>
    builder.assign({
      partitions,
      commit: async (positions) => commits.push(...positions.map((p) => p.nextOffset)),
    });
  const add = (...records) => {
    const { offset, appendedAtMs } = records.at(-1);
    return builder.add({
      topic: 'trains',
      partition: 0,
      records,
      end: { nextOffset: offset + 1, appendedAtMs },
    });
  };
  const files = () =>
    readdirSync(dir, { recursive: true })
      .filter((name) => name.endsWith('.jsonl'))
      .map((name) => join(dir, name));
  assign();
  return { builder, assign, add, commits, files };
}

function linesIn(store, objectKey) {
  return String(store.objects.get(objectKey)?.body ?? '')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

const offsetsIn = (store, objectKey) => linesIn(store, objectKey).map(({ offset }) => offset);

it('on first start-up, stages events and commits only after a flush has stored them', async () => {
  const store = new MemoryStore();
  const { builder, add, commits, files } = replica(store);

  await add(event(0, 11), event(1, 12), event(5, 12));
  expect([store.objects.size, builder.dirtyBuckets, commits]).toEqual([0, 2, []]);
  await builder.flush();

  expect([offsetsIn(store, key(11)), offsetsIn(store, key(12))]).toEqual([[0], [1, 5]]);
  expect([builder.dirtyBuckets, commits, files()]).toEqual([0, [6], []]);
});

it('recovers from a crash between upload and commit by what S3 holds', async () => {
  const store = new MemoryStore();
  const crashed = replica(store);
  await crashed.add(event(0), event(1));
  await crashed.builder.flush();

  const { builder, add } = replica(store);
  await add(event(0), event(1), event(2));
  await builder.flush();

  expect(offsetsIn(store, key(12))).toEqual([0, 1, 2]);
});

it('recovers from an object that has lost its metadata', async () => {
  const store = new MemoryStore();
  const { builder, add } = replica(store);
  await add(event(0), event(1));
  await builder.flush();
  store.objects.get(key(12)).metadata = {};

  await add(event(1), event(2));
  await builder.flush();

  expect(offsetsIn(store, key(12))).toEqual([0, 1, 2]);
  expect(store.objects.get(key(12)).metadata.events).toBe('3');
});

it('drops a late event from its hour and keeps it, once, with the reason', async () => {
  const store = new MemoryStore();
  const { builder, add } = replica(store);

  await add(event(0, 8), event(1, 9));
  await add(event(0, 8), event(1, 9));
  await builder.flush();

  expect([...store.objects.keys()].sort()).toEqual([key(12, '_dropped/'), key('09')]);
  expect(linesIn(store, key(12, '_dropped/'))).toMatchObject([
    { offset: 0, reason: 'late', event: { name: 'Zürich' } },
  ]);
});

it('dedups each bucket by itself, when only one had been uploaded', async () => {
  const store = new MemoryStore();
  const crashed = replica(store);
  await crashed.add(event(1, 12), event(3, 12));
  await crashed.builder.flush();

  const { builder, add } = replica(store);
  await add(event(0, 11), event(1, 12), event(2, 11), event(3, 12));
  await builder.flush();

  expect([offsetsIn(store, key(11)), offsetsIn(store, key(12))]).toEqual([
    [0, 2],
    [1, 3],
  ]);
});

describe('on a mocked S3 client', () => {
  const s3 = mockClient(S3Client);
  const failure = (httpStatusCode) =>
    Object.assign(new Error(`HTTP ${httpStatusCode}`), { $metadata: { httpStatusCode } });
  const store = new S3Store(new S3Client({ region: 'x', endpoint: 'http://127.0.0.1:9' }), 'views');
  beforeEach(() => s3.reset());

  it('commits nothing after a partial failure, and retries only what failed', async () => {
    s3.on(HeadObjectCommand).rejects(failure(404));
    s3.on(PutObjectCommand).resolves({ ETag: '"a"' });
    s3.on(PutObjectCommand, { Key: key(11) }).rejects(failure(500));
    const { builder, add, commits } = replica(store);
    await add(event(0, 11), event(1, 12));

    await expect(builder.flush()).rejects.toThrow('HTTP 500');
    expect([commits, builder.dirtyBuckets, builder.lastFlush.outcome]).toEqual([[], 1, 'failure']);

    s3.resetHistory();
    s3.on(PutObjectCommand, { Key: key(11) }).resolves({ ETag: '"b"' });
    await builder.flush();
    expect(s3.commandCalls(PutObjectCommand).map(({ args }) => args[0].input)).toMatchObject([
      { Key: key(11), IfNoneMatch: '*' },
    ]);
    expect(commits).toEqual([2]);
  });

  it.each([403, 500])('does not take a %i for a missing object', async (status) => {
    s3.on(HeadObjectCommand).rejects(failure(status));
    const { builder, add } = replica(store);

    await expect(add(event(0))).rejects.toThrow(`HTTP ${status}`);
    expect(builder.dirtyBuckets).toBe(0);
  });
});

it('commits only as far as it uploaded, when events arrive during the upload', async () => {
  const store = new MemoryStore();
  const { builder, add, commits } = replica(store);
  await add(event(0));

  await Promise.all([builder.flush(), add(event(1))]);

  expect([offsetsIn(store, key(12)), commits, builder.dirtyBuckets]).toEqual([[0], [1], 1]);
});

it('repairs a torn last line in a staging file', async () => {
  const store = new MemoryStore();
  const { builder, add, files } = replica(store);
  await add(event(0));
  appendFileSync(files()[0], '{"partition":0,"offs');

  await add(event(1));
  await builder.flush();

  expect(offsetsIn(store, key(12))).toEqual([0, 1]);
});

it('discards the staging of a partition that is taken away', async () => {
  const store = new MemoryStore();
  const { builder, add, assign, commits, files } = replica(store);
  await add(event(0));

  assign([]);
  await builder.flush();

  expect([store.objects.size, commits, files()]).toEqual([0, [], []]);
});

it('keeps the records of a recreated topic, and those of the old one that were only staged', async () => {
  const store = new MemoryStore();
  const { builder, add, assign } = replica(store);
  await add(event(0), event(1));

  assign();
  await add(event(0, 12, NOON + 5000));
  await builder.flush();

  expect(offsetsIn(store, key(12))).toEqual([0, 1, 0]);
});

it('stores each record once, however replicas race, crash and lose replies', async () => {
  const step = fc.record({
    who: fc.nat(1),
    action: fc.constantFrom('read', 'read', 'flush', 'crash'),
    count: fc.integer({ min: 1, max: 6 }),
    faults: fc.array(fc.constantFrom('none', 'refused', 'reply lost'), { maxLength: 6 }),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 8, max: 12 }), { minLength: 10, maxLength: 30 }),
      fc.array(step, { size: 'medium' }),
      async (hours, steps) => {
        const log = hours.map((hour, index) => event(2 * index, hour, NOON - 1000 + (index >> 2)));
        const store = new MemoryStore();
        let faults = [];
        store.append = async (...args) => {
          const fault = faults.shift();
          if (fault === 'refused') throw new Error(fault);
          const version = await MemoryStore.prototype.append.apply(store, args);
          if (fault === 'reply lost') throw new Error(fault);
          return version;
        };
        const commits = [];
        const start = () => ({
          ...replica(store, commits),
          unread: log.filter(({ offset }) => offset >= (commits.at(-1) ?? 0)),
        });
        const running = [start(), start()];

        for (const { who, action, count, faults: planned } of steps) {
          faults = [...planned];
          const { builder, add, unread } = running[who];
          if (action === 'crash') running[who] = start();
          else if (action === 'flush') await builder.flush().catch(() => undefined);
          else if (unread.length > 0) await add(...unread.splice(0, count));
        }
        faults = [];
        const last = start();
        if (last.unread.length > 0) await last.add(...last.unread);
        await last.builder.flush();

        const stored = [...store.objects.keys()].flatMap((objectKey) => offsetsIn(store, objectKey));
        expect(stored.sort((a, b) => a - b)).toEqual(log.map(({ offset }) => offset));
      },
    ),
    { ...SEEDED, numRuns: 100 },
  );
});
