import { randomBytes } from 'node:crypto';
import { useSandbox } from '@trimodal/testing/live';
import { parseConfig } from '@trimodal/config';
import fc from 'fast-check';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { KafkaClient, KafkaUnavailableError, MAX_RECORD_BYTES } from '../index';

const box = useSandbox();
const isProduce = (request) => request.readInt16BE(4) === 0;
const logOf = async (topic) => (await box.records(topic)).map(({ value }) => String(value));
let proxy, config, client;

beforeEach(async () => {
  const link = await box.proxy('kafka');
  proxy = link.proxy;
  config = parseConfig(link.settings);
  client = new KafkaClient(config, { clientId: 'test' });
});
afterEach(() => {
  proxy.cut();
  return client.close();
});

/** The broker stores A, but no reply about it arrives. Then B is sent over a healthy link. */
async function sendAfterLostReplies(send) {
  await send('first');
  proxy.loseReplyTo = isProduce;
  await expect(send('A')).rejects.toThrow();
  proxy.loseReplyTo = undefined;
  await send('B');
}

it("shows that kafkajs's own idempotent producer confirms a message that the broker drops", async () => {
  const topic = await box.createTopic(`${box.id}.bare`, 1);
  const kafka = new Kafka({
    brokers: config.kafka.brokers,
    logLevel: logLevel.NOTHING,
    retry: { retries: 2, initialRetryTime: 20 },
  });
  const producer = kafka.producer({ idempotent: true, createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();

  await sendAfterLostReplies((value) => producer.send({ topic, messages: [{ value }] })).finally(() =>
    producer.disconnect(),
  );

  expect(await logOf(topic)).toEqual(['first', 'A']);
});

it('stores that message', async () => {
  const topic = await box.createTopic(`${box.id}.cured`, 1);

  await sendAfterLostReplies((value) => client.send([{ topic, value }]));

  expect(await logOf(topic)).toEqual(['first', 'A', 'B']);
});

it('stores concurrent sends once each when a reply is lost, also those without a key', async () => {
  const topic = await box.createTopic(`${box.id}.concurrent`);
  const values = Array.from({ length: 20 }, (_, index) => `record ${index}`);
  let requests = 0;
  proxy.loseReplyTo = (request) => isProduce(request) && ++requests === 1;

  await Promise.all(values.map((value) => client.send([{ topic, value }])));

  expect(requests).toBeGreaterThan(1);
  expect((await logOf(topic)).sort()).toEqual(values.sort());
});

it('names a topic or a partition that does not exist, and goes on sending', async () => {
  const topic = await box.createTopic(`${box.id}.narrow`, 1);

  await expect(client.send([{ topic: `${topic}.missing`, value: 'A' }])).rejects.toThrow(
    /does not host this topic/,
  );
  await expect(client.send([{ topic, partition: 1, value: 'B' }])).rejects.toThrow(/has no partition 1/);
  await client.send([{ topic, value: 'C' }]);

  expect(await logOf(topic)).toEqual(['C']);
});

it('splits what one request cannot hold, in order, and refuses only the send with an oversize record', async () => {
  const topic = await box.createTopic(`${box.id}.large`, 1);
  const values = ['a'.repeat(MAX_RECORD_BYTES), 'é'.repeat(300_000), 'c'.repeat(600_000), 'd'];

  const [large, oversize] = await Promise.allSettled([
    client.send(values.map((value) => ({ topic, value }))),
    client.send([{ topic, value: 'é'.repeat(500_001) }]),
  ]);

  expect([large.status, oversize.reason.name]).toEqual(['fulfilled', 'RangeError']);
  expect((await logOf(topic)).map((value) => value.length)).toEqual(values.map((value) => value.length));
});

it('gives up at the timeout while Kafka is silent, and sends again once it is back', async () => {
  const topic = await box.createTopic(`${box.id}.silent`, 1);
  await client.send([{ topic, value: 'before' }]);
  proxy.silence();

  await expect(client.send([{ topic, value: 'unknown' }], 200)).rejects.toThrow(KafkaUnavailableError);
  proxy.restore();
  await client.send([{ topic, value: 'after' }]);

  expect((await logOf(topic)).filter((value) => value !== 'unknown')).toEqual(['before', 'after']);
});

it.each(['none', 'gzip'])(
  "delivers any keys, values and headers to the Java client's partitions, with compression %s",
  async (compression) => {
    const spec = { name: `${box.id}.${compression}`, partitions: 7, retention: Infinity, compression };
    const sender = new KafkaClient(box.config, { clientId: 'test', topics: [spec] });
    const bytes = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 200, size: 'max' }),
      fc.uint8Array().map((array) => Buffer.from(array)),
    );
    const headers = fc.dictionary(fc.constantFrom('type', 'traceparent', 'größe'), bytes);
    const small = await fc.sample(fc.record({ key: bytes, value: bytes, headers }), {
      numRuns: 300,
      seed: 1,
    });
    // More than one partition may take in a request, and gzip cannot shrink it.
    const large = small.slice(0, 12).map((record) => ({ ...record, value: randomBytes(450_000) }));
    const choose = Partitioners.DefaultPartitioner();
    const partitionMetadata = Array.from({ length: spec.partitions }, () => ({}));
    const hex = (data) => Buffer.from(data).toString('hex');
    const shown = ({ key, value, headers, partition }) => ({
      partition: partition ?? choose({ topic: spec.name, partitionMetadata, message: { key } }),
      content: [hex(key), hex(value), ...Object.entries(headers).map(([name, data]) => name + hex(data))],
    });

    await sender.prepare();
    await sender.send([...small, ...large].map((record) => ({ ...record, topic: spec.name })));
    await sender.close();

    const sent = [...small, ...large].map(shown).sort((a, b) => a.partition - b.partition);
    expect((await box.records(spec.name)).map(shown)).toEqual(sent);
  },
);
