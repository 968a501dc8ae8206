// Reads what another client has written.
import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { readTopic } from '../index';

const box = useSandbox();
const producers = [];
afterEach(() => Promise.all(producers.splice(0).map((producer) => producer.disconnect())));

async function connect(options) {
  const kafka = new Kafka({ brokers: box.config.kafka.brokers, logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner, ...options });
  producers.push(producer);
  await producer.connect();
  return producer;
}

it.each([CompressionTypes.None, CompressionTypes.GZIP])(
  "gives each record's own time, key and headers, from the middle of a batch with compression %d",
  async (compression) => {
    const topic = `${box.id}.timed-${compression}`;
    await box.kafka.administer((admin) => admin.createTopics({ topics: [{ topic }], waitForLeaders: false }));
    await eventually(() => box.kafka.offsets.extents(topic));
    // Their differences need more than 32 bits.
    const [nowMs, oldMs] = [Date.now(), Date.UTC(2001, 0)];
    const messages = [
      { value: 'skipped', timestamp: `${oldMs}` },
      { key: 'k', value: null, timestamp: `${nowMs}`, headers: { a: ['1', '2'], größe: '' } },
      { value: '', timestamp: `${oldMs + 1}` },
    ];
    await (await connect()).send({ topic, messages, compression });

    const batches = [];
    const from = new Map([[0, 1]]);
    await readTopic(box.kafka, { topic, from, untilEnd: true }, (batch) => void batches.push(batch));

    const [{ records, end }] = batches;
    expect(records.map((r) => [r.offset, r.appendedAtMs, r.key, r.value, r.headers])).toEqual([
      [1, nowMs, Buffer.from('k'), null, { a: Buffer.from('2'), größe: Buffer.alloc(0) }],
      [2, oldMs + 1, null, Buffer.alloc(0), {}],
    ]);
    expect(end).toEqual({ nextOffset: 3, appendedAtMs: nowMs });
  },
);

it('leaves out all of an aborted transaction, whatever its keys, and nothing of those around it', async () => {
  const topic = await box.createTopic(`${box.id}.transactions`, 1);
  const [one, other] = await Promise.all([1, 2].map((n) => connect({ transactionalId: `${box.id}-${n}` })));
  // An abort marker has this key.
  const send = (to, value) => to.send({ topic, messages: [{ key: Buffer.alloc(4), value }] });

  const [aborted, committed] = [await one.transaction(), await other.transaction()];
  await send(aborted, 'aborted');
  await send(committed, 'committed');
  await send(aborted, 'aborted too');
  await box.kafka.send([{ topic, value: 'plain' }]);
  await aborted.abort();
  await committed.commit();
  const next = await one.transaction();
  await send(next, 'next');
  await next.commit();

  await eventually(async () =>
    expect((await box.records(topic)).map(({ value }) => String(value))).toEqual([
      'committed',
      'plain',
      'next',
    ]),
  );
});
