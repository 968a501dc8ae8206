import { setTimeout as sleep } from 'node:timers/promises';
import { parseConfig } from '@trimodal/config';
import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { ConfigResourceTypes } from 'kafkajs';
import { KafkaClient, UNOBSERVED } from '../index';

const box = useSandbox({ kafka: { sessionTimeout: '6s' } });
const send = (topic, ...values) => box.kafka.send(values.map((value) => ({ topic, value })));
const newTopic = (name) => box.createTopic(`${box.id}.${name}`, 1);
const cleanups = [];
afterEach(() => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())));

function consume(topic, { before, config = box.config, observer, ...subscription } = {}) {
  const client = new KafkaClient(config, { clientId: 'test', observer });
  const seen = [];
  const member = client.consume(
    { group: topic, topics: [topic], maxWaitMs: 50, ...subscription },
    async (batch) => {
      await before?.(batch);
      seen.push(...batch.records.map(({ value }) => String(value)));
    },
  );
  cleanups.push(() => member.stop().then(() => client.close()));
  return { member, sees: (...values) => eventually(() => expect(seen).toEqual(values)) };
}

it('hands a batch over again after any error, and commits it only once it is done', async () => {
  const topic = await newTopic('retry');
  await send(topic, 'a', 'b');
  const committedAtAttempts = [];
  const committed = async () =>
    (await box.kafka.offsets.committed(box.kafka.groupName(topic), topic)).get(0)?.nextOffset;

  const { member, sees } = consume(topic, {
    async before() {
      if (committedAtAttempts.push(await committed()) < 3)
        throw new TypeError('kafkajs would stop for good on this');
    },
  });
  await sees('a', 'b');
  await member.stop();

  expect([committedAtAttempts, await committed()]).toEqual([[undefined, undefined, undefined], 2]);
});

it('keeps its partitions through a batch that outlasts the session', async () => {
  const topic = await newTopic('slow');
  await send(topic, 'slow');
  let batches = 0;

  const { sees } = consume(topic, { before: () => ++batches === 1 && sleep(7000) });
  await sees('slow');
  await send(topic, 'next');

  await sees('slow', 'next');
});

it('waits for Kafka at the start, and goes on after an outage', async () => {
  const topic = await newTopic('outage');
  const { proxy, settings } = await box.proxy('kafka');
  proxy.cut();
  let position;
  const { sees } = consume(topic, {
    config: parseConfig({ kafka: { sessionTimeout: '6s', groupPrefix: box.id } }, settings),
    storedPosition: async () => position,
    before: ({ end }) => void (position = end),
  });
  await send(topic, 'a');
  proxy.restore();
  await sees('a');

  proxy.cut();
  await send(topic, 'b');
  proxy.restore();

  await sees('a', 'b');
});

it('resumes at the stored position, wherever the group has committed', async () => {
  const topic = await newTopic('stored');
  await send(topic, 'a', 'b', 'c');
  const first = consume(topic);
  await first.sees('a', 'b', 'c');
  await first.member.stop();
  const [{ appendedAtMs }] = await box.records(topic);

  await consume(topic, { storedPosition: async () => ({ nextOffset: 1, appendedAtMs }) }).sees('b', 'c');
});

it('commits a stored position that is ahead of the group, though no record follows it', async () => {
  const topic = await newTopic('ahead');
  await send(topic, 'a', 'b');
  const [{ appendedAtMs }] = await box.records(topic);

  consume(topic, { storedPosition: async () => ({ nextOffset: 2, appendedAtMs }) });

  await eventually(async () =>
    expect(await box.kafka.offsets.progress(box.kafka.groupName(topic), topic)).toEqual([
      { next: 2, end: 2 },
    ]),
  );
});

it('reads a recreated topic from its start, though it has grown past the stored offset', async () => {
  const oldPosition = { nextOffset: 2, appendedAtMs: Date.now() - 1 };
  const topic = await newTopic('recreated');
  await send(topic, 'a', 'b', 'c');

  await consume(topic, { storedPosition: async () => oldPosition }).sees('a', 'b', 'c');
});

it('raises the data-loss alert when its position has been deleted, and goes on', async () => {
  const topic = await newTopic('deleted');
  await send(topic, 'a', 'b', 'c', 'd');
  await box.kafka.offsets.extents(topic);
  await box.kafka.administer((admin) =>
    admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '3' }] }),
  );
  const losses = [];

  const observer = { ...UNOBSERVED, dataLost: (loss) => losses.push(loss) };
  await consume(topic, { observer, storedPosition: async () => ({ nextOffset: 1, appendedAtMs: 1 }) }).sees(
    'd',
  );

  expect(losses).toMatchObject([{ topic, partition: 0, offsets: 2 }]);
});

it.each(['gzip', 'snappy', 'lz4', 'zstd'])(
  "reads batches that Kafka's own code compressed with %s",
  async (codec) => {
    const topic = `${box.id}.${codec}`;
    const configEntries = [{ name: 'compression.type', value: codec }];
    await box.kafka.administer((admin) =>
      admin.createTopics({ topics: [{ topic, configEntries }], waitForLeaders: false, timeout: 30_000 }),
    );
    // Several blocks' worth.
    const values = Array.from({ length: 3000 }, (_, index) => `${'Käpylä '.repeat(10)}${index}`);
    await eventually(() => box.kafka.offsets.extents(topic));
    await send(topic, ...values);

    expect((await box.records(topic)).map(({ value }) => String(value))).toEqual(values);
  },
);

it('creates topics that keep what they acknowledge, unless creating is off', async () => {
  const topics = [{ name: `${box.id}.durable`, partitions: 2, retention: Infinity }];
  const forbidden = new KafkaClient(
    { ...box.config, topics: { create: false } },
    { clientId: 'test', topics },
  );
  cleanups.push(() => forbidden.close());
  await expect(forbidden.prepare()).rejects.toThrow(`missing are: ${topics[0].name}`);

  await box.createTopic(topics[0].name, 2);

  const resources = [{ type: ConfigResourceTypes.TOPIC, name: topics[0].name }];
  const { configEntries } = (await box.kafka.administer((admin) => admin.describeConfigs({ resources })))
    .resources[0];
  expect(
    Object.fromEntries(configEntries.map((entry) => [entry.configName, entry.configValue])),
  ).toMatchObject({
    'message.timestamp.type': 'LogAppendTime',
    'retention.ms': '-1',
    'flush.messages': '1',
  });
});
