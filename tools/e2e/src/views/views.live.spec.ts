import { readdirSync } from 'node:fs';
import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { archivedLines } from './archive';

const APP = 'event-view-builder';
const PROCESSED = 'trimodal_views_events_processed_total';
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const flush = (app) => app.json('/api/flush', {});

function scenario(settings) {
  const box = useSandbox({ kafka: { sessionTimeout: '6s' }, ...settings });
  const topic = box.config.topics.trainEvents.name;
  const kafka = new Kafka({ brokers: box.config.kafka.brokers, logLevel: logLevel.NOTHING });
  return {
    box,
    topic,
    send: (from, to, extra = {}) =>
      box.kafka.send(
        range(from, to).map((n) => ({
          topic,
          partition: n % 3,
          value: JSON.stringify({ n, timestamp: new Date(), ...extra }),
        })),
      ),
    /** As a client that is not ours would. */
    async produce(options, work) {
      const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner, ...options });
      await producer.connect();
      await work(producer).finally(() => producer.disconnect());
    },
    stored: async (app) =>
      (await archivedLines(app, topic)).map(({ event }) => event.n).sort((a, b) => a - b),
    committed: async () => (await box.kafka.offsets.committed(box.kafka.groupName(APP), topic)).size,
    staged: (app, count) =>
      eventually(async () =>
        expect(await app.metric(PROCESSED, { reason: 'appended' })).toBeGreaterThanOrEqual(count),
      ),
    stagingFiles: () => readdirSync(box.dir, { recursive: true }).filter((name) => name.includes('staging')),
  };
}

describe('one replica', () => {
  const { box, topic, send, produce, stored, committed, staged, stagingFiles } = scenario();
  const ships = box.config.topics.aisMessages.name;
  let app, s3;

  beforeAll(async () => {
    const { proxy, settings } = await box.proxy('s3');
    s3 = proxy;
    app = await box.start(APP, {
      ...settings,
      views: { topics: [{ topic }, { topic: ships, timeField: 'message.receivedAt' }] },
    });
  });

  it('commits nothing while S3 is down, and everything once it is back', async () => {
    await send(0, 30);
    await staged(app, 30);
    s3.cut();

    expect((await app.fetch('/api/flush', { method: 'POST' })).status).toBe(503);
    expect(await (await app.fetch('/ready')).text()).toBe('S3 is not available');
    expect(await committed()).toBe(0);
    expect(await app.metric('trimodal_views_dirty_buckets')).toBeGreaterThanOrEqual(3);
    expect(await app.metric('trimodal_views_flushes_total', { outcome: 'failure' })).toBeGreaterThan(0);
    expect((await app.json('/api/views')).topics).toEqual([
      { topic, lag: 30 },
      { topic: ships, lag: 0 },
    ]);

    s3.restore();
    expect((await flush(app)).committed).toContainEqual({ topic, partition: 0, nextOffset: 10 });
    expect(await stored(app)).toEqual(range(0, 30));
    expect(await app.metric('trimodal_views_flush_duration_count')).toBeGreaterThan(1);
  });

  it('stores an upload once when its reply is lost', async () => {
    let lost = 0;
    s3.loseReplyTo = (request) => request.toString('latin1').startsWith('PUT') && ++lost <= 3;
    await send(30, 60);

    await flush(app);

    expect(lost).toBeGreaterThanOrEqual(3);
    expect(await stored(app)).toEqual(range(0, 60));
  });

  it('passes over the gaps that transactions leave, and over what they aborted', async () => {
    await produce({ transactionalId: box.id }, async (producer) => {
      for (const [n, outcome] of [
        [60, 'commit'],
        [-1, 'abort'],
        [61, 'commit'],
      ]) {
        const transaction = await producer.transaction();
        await transaction.send({
          topic,
          messages: [{ partition: 0, value: JSON.stringify({ n, timestamp: new Date() }) }],
        });
        await transaction[outcome]();
      }
    });

    await eventually(async () => {
      await flush(app);
      expect(await stored(app)).toEqual(range(0, 62));
    });
  });

  it('keeps late and unparsable records apart, with their reasons', async () => {
    await send(0, 1, { timestamp: new Date(Date.now() - 4 * 3_600_000) });
    await box.kafka.send([{ topic, partition: 0, value: '<xml/>' }]);

    await flush(app);

    expect(await archivedLines(app, topic, true)).toMatchObject([
      { reason: 'late', event: { n: 0 } },
      { reason: 'unparsable', text: '<xml/>' },
    ]);
    expect(await app.metric(PROCESSED, { reason: 'dropped' })).toBe(2);
    expect(await stored(app)).toEqual(range(0, 62));
  });

  it('archives a second topic by configuration alone, and pages through its hours', async () => {
    const times = ['2010-06-11T11:46:00Z', '2010-06-11T11:59:59Z', '2019-08-07T06:00:00Z'];
    await box.kafka.send(
      times.map((receivedAt) => ({ topic: ships, value: JSON.stringify({ message: { receivedAt } }) })),
    );

    await flush(app);

    const newest = await app.json(`/api/views/${ships}?limit=1`);
    const older = await app.json(`/api/views/${ships}?before=${newest.before}`);
    const download = await (await app.fetch(`/api/views/${ships}/2010-06-11T11`)).text();
    expect(newest.hours).toMatchObject([{ hour: '2019-08-07T06', events: 1 }]);
    expect(older).toEqual({ hours: [{ hour: '2010-06-11T11', events: 2, bytes: download.length }] });
  });

  it.each([
    [404, 'other.topic', 'is not archived'],
    [404, `${topic}/2001-01-01T00`, 'has nothing'],
    [400, `${topic}/..%2F..%2Fx`, 'hour must be a UTC hour'],
  ])('answers %i for %s', async (status, path, message) => {
    const response = await app.fetch(`/api/views/${path}`);

    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(message)]);
  });

  it('skips nothing of a topic that is recreated and grows past the old offsets while it is stalled', async () => {
    app.signal('SIGSTOP');
    await box.kafka.administer((admin) => admin.deleteTopics({ topics: [topic], timeout: 30_000 }));
    await eventually(async () =>
      expect(await box.kafka.administer((admin) => admin.listTopics())).not.toContain(topic),
    );
    await box.createTopic(topic);
    await send(62, 200);
    app.signal('SIGCONT');

    await eventually(() => flush(app));

    expect(await stored(app)).toEqual(range(0, 200));
  });

  it('flushes on shutdown, and removes its staging folder', async () => {
    await send(200, 210);
    await staged(app, 213);

    expect(await app.stop()).toBe(0);

    const progress = await box.kafka.offsets.progress(box.kafka.groupName(APP), topic);
    expect(progress.map(({ next, end }) => end - next)).toEqual([0, 0, 0]);
    expect(stagingFiles()).toEqual([]);
  });
});

describe('replicas that come and go', () => {
  const { box, send, stored, committed, staged, stagingFiles } = scenario();
  const owned = (app) =>
    Object.values(app.logs.findLast(({ group }) => group?.endsWith(APP))?.partitions ?? {}).flat();
  let first, second, kafka;

  it('do not repeat what a replica uploaded before it died without committing', async () => {
    const { proxy, settings } = await box.proxy('kafka');
    const doomed = await box.start(APP, settings);
    await send(0, 30);
    await staged(doomed, 30);
    proxy.silence();
    doomed.signal('SIGTERM');
    first = await box.start(APP, { views: { stagingDir: box.dir } });
    await eventually(async () => expect(await stored(first)).toEqual(range(0, 30)));
    await doomed.stop('SIGKILL');
    expect(await committed()).toBe(0);

    await flush(first);

    expect(await stored(first)).toEqual(range(0, 30));
    expect(await first.metric(PROCESSED, { reason: 'skipped_duplicate' })).toBe(30);
  });

  it('all flush when one is asked, after scaling up in mid-stream', async () => {
    await send(30, 60);
    await staged(first, 30);
    const { proxy, settings } = await box.proxy('kafka');
    kafka = proxy;
    second = await box.start(APP, settings);
    await eventually(() => expect([owned(first).length, owned(second).length].sort()).toEqual([1, 2]));
    await send(60, 90);

    await flush(first);

    expect(await stored(first)).toEqual(range(0, 90));
    // The dead replica's folder went when the next one started.
    expect(stagingFiles()).toHaveLength(2);
  });

  it('are not overwritten by a stalled one that wakes after a rebalance and uploads', async () => {
    const before = await second.metric(PROCESSED, { reason: 'appended' });
    await send(90, 120);
    await staged(second, before + 10 * owned(second).length);
    kafka.silence();
    second.signal('SIGSTOP');
    await send(120, 150);
    await flush(first);

    // Cut off from Kafka, it still believes that the partitions are its own, and flushes as it shuts down.
    second.signal('SIGCONT');
    second.signal('SIGTERM');
    await eventually(() => expect(stagingFiles().filter((name) => name.endsWith('.jsonl'))).toEqual([]));

    expect(await stored(first)).toEqual(range(0, 150));
  });
});

describe('a builder that was down for more than a day', () => {
  const { box, topic, produce, stored } = scenario({ views: { stagingBudget: '256KB' } });

  it('reopens those hours, and works off a backlog many times its disk budget', async () => {
    // Only on a topic that takes the producer's times can a test make records that reached Kafka long ago.
    await box.kafka.administer((admin) =>
      admin.createTopics({ topics: [{ topic, numPartitions: 1 }], waitForLeaders: false, timeout: 30_000 }),
    );
    const startMs = Math.floor(Date.now() / 3_600_000 - 30) * 3_600_000;
    await eventually(() => box.kafka.offsets.extents(topic));
    await produce({}, async (producer) => {
      for (const hour of range(0, 20)) {
        const timestamp = startMs + hour * 3_600_000;
        const event = (n) => JSON.stringify({ n, timestamp: new Date(timestamp), padding: 'x'.repeat(200) });
        await producer.send({
          topic,
          messages: range(hour * 1000, hour * 1000 + 1000).map((n) => ({
            timestamp: `${timestamp}`,
            value: event(n),
          })),
        });
      }
    });

    const app = await box.start(APP);
    await flush(app);

    expect(await stored(app)).toEqual(range(0, 20_000));
    expect((await app.json(`/api/views/${topic}`)).hours.map(({ events }) => events)).toEqual(
      Array(20).fill(1000),
    );
    expect(await app.metric('trimodal_views_flushes_total', { outcome: 'success' })).toBeGreaterThan(3);
    expect(await app.logged('An existing topic is less durable than it should be')).toMatchObject({
      setting: 'message.timestamp.type',
    });
  });
});
