import { encodeMessage, generateTraffic } from '@trimodal/ais/generate';
import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { Client } from 'pg';
import { drained, follow, stored } from './hub';

const SETTINGS = { topics: { nmea: { partitions: 2 } }, kafka: { sessionTimeout: '10s' } };
const faulty = useSandbox(SETTINGS);
const calm = useSandbox(SETTINGS);

const START_MS = Date.parse('2024-05-04T23:58:00Z');
const RECEIVERS = [0, 1];

// Both receivers hear every ship. No two messages of a ship have the same time, so there is one right result.
const traffic = generateTraffic({ ships: 60, startMs: START_MS })
  .take(1800)
  .toArray()
  .map(({ atMs, message }, index) =>
    encodeMessage({ ...message, receivedAt: new Date(atMs + (index % 1000)).toISOString() }),
  );
const [EARLY, HELD_BACK, LATE] = [traffic.slice(0, 800), traffic.slice(800, 1000), traffic.slice(1000)];
const SPLIT = RECEIVERS.map((receiver) =>
  encodeMessage({
    messageType: 5,
    mmsi: 219004321 + receiver,
    shipName: 'HALF AND HALF',
    receivedAt: new Date(START_MS).toISOString(),
  }),
);

const record = (box, partition, lines) => ({
  topic: box.config.topics.nmea.name,
  partition,
  key: `receiver ${partition}`,
  value: lines.join('\n'),
});

/** Each receiver gets every other message, the second one backwards, so that their transactions meet head-on. */
function receptions(box, messages, endings = [[], []]) {
  const shares = RECEIVERS.map((receiver) => messages.filter((_lines, index) => index % 2 === receiver));
  return [shares[0], shares[1].toReversed()].map((share, receiver) =>
    record(box, receiver, [...share.flat(), ...endings[receiver]]),
  );
}

async function sendInSteps(box, messages) {
  for (let start = 0; start < messages.length; start += 100)
    await box.kafka.send(receptions(box, messages.slice(start, start + 100)));
}

const sendFirstFragments = (box) =>
  box.kafka.send(
    receptions(
      box,
      HELD_BACK,
      SPLIT.map(([first]) => [first]),
    ),
  );
const sendLastFragments = (box) =>
  box.kafka.send(SPLIT.map(([, last], receiver) => record(box, receiver, [last])));

const tracksIn = (box) => box.sql(`SELECT track, memory::jsonb, recent FROM sea.tracks ORDER BY mmsi`);
const historyIn = (box) =>
  box.sql('SELECT message, latitude, longitude FROM sea.messages ORDER BY mmsi, received_at');

it('loses and repeats no merge when two replicas are killed between commit and publish, and between two fragments', async () => {
  const { proxy, settings } = await faulty.proxy('kafka');
  const [reference, ...replicas] = await Promise.all([
    calm.start('ais-track-handler'),
    faulty.start('ais-track-handler', settings),
    faulty.start('ais-track-handler', settings),
  ]);
  await sendInSteps(calm, EARLY);
  await sendFirstFragments(calm);
  await sendLastFragments(calm);
  await sendInSteps(calm, LATE);
  await drained(calm);
  await reference.stop();

  await eventually(() => {
    const shares = replicas.map(
      ({ logs }) => logs.findLast(({ msg }) => msg === 'Joined the consumer group').partitions,
    );
    expect(shares.map((share) => Object.values(share).flat()).sort()).toEqual([[0], [1]]);
  });
  const stream = await follow(replicas[0]);
  await sendInSteps(faulty, EARLY);
  await drained(faulty);
  // One replica's stream also shows what the other has merged.
  await eventually(() =>
    expect(new Set(stream.events.map(({ mmsi, version }) => `${mmsi} ${version}`)).size).toBe(EARLY.length),
  );
  stream.close();

  // A lock holds both replicas inside their transactions until Kafka is out of their reach.
  const blocker = new Client({ connectionString: faulty.config.database.url });
  await blocker.connect();
  await blocker.query('BEGIN; LOCK TABLE sea.tracks');
  await sendFirstFragments(faulty);
  await eventually(async () => {
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    expect(await faulty.sql(waiting)).toHaveLength(2);
  });
  proxy.silence();
  await blocker.end();
  await stored(faulty);
  await Promise.all(replicas.map((replica) => replica.stop('SIGKILL')));

  expect(await faulty.sql('SELECT partition FROM sea.outbox ORDER BY 1')).toEqual([
    { partition: 0 },
    { partition: 1 },
  ]);
  expect(await faulty.sql('SELECT FROM sea.decoder_states WHERE state IS NOT NULL')).toHaveLength(2);

  await sendLastFragments(faulty);
  await sendInSteps(faulty, LATE);
  const successor = await faulty.start('ais-track-handler');
  await drained(faulty);

  const total = traffic.length + SPLIT.length;
  const history = await historyIn(faulty);
  const tracks = await tracksIn(faulty);
  expect(history).toHaveLength(total);
  expect(history).toEqual(await historyIn(calm));
  expect(tracks).toEqual(await tracksIn(calm));
  expect(await successor.json('/api/ais/tracks/219004322')).toMatchObject({ shipName: 'HALF AND HALF' });

  // Whatever was repeated was repeated exactly, so ids and versions each name one thing.
  const { aisMessages, systemAlerts, nmeaRejected } = faulty.config.topics;
  const distinct = async (topic) =>
    [...new Set((await faulty.records(topic.name)).map(({ value }) => String(value)))].map((text) =>
      JSON.parse(text),
    );
  const records = await distinct(aisMessages);
  const published = records.filter(({ type }) => type === 'AIS_TRACK').map(({ track }) => track);
  expect([records.length, new Set(records.map(({ id }) => id)).size]).toEqual([2 * total, 2 * total]);
  expect(new Set(published.map(({ mmsi, version }) => `${mmsi} ${version}`)).size).toBe(total);
  for (const { track } of tracks)
    expect(published.find(({ mmsi, version }) => mmsi === track.mmsi && version === track.version)).toEqual(
      track,
    );
  expect((await distinct(systemAlerts)).filter(({ type }) => type === 'AIS_MESSAGE_PROCESSED')).toHaveLength(
    total,
  );
  expect(await distinct(nmeaRejected)).toEqual([]);
  expect(
    [...replicas, successor].flatMap(({ logs }) => logs).filter(({ err }) => err?.code === '40P01'),
  ).toEqual([]);
  await successor.stop();
}, 300_000);

it('deletes whole days of history when told to, and keeps the tracks', async () => {
  const days = async () => (await calm.sql('SELECT DISTINCT received_at::date FROM sea.messages')).length;
  const before = await tracksIn(calm);
  await calm.kafka.send([record(calm, 0, encodeMessage({ messageType: 1, mmsi: 999999999 }))]);
  await calm.start('ais-track-handler', {
    sea: { historyRetention: '2d', lostAfter: { sarAircraft: '1s' } },
  });
  await drained(calm);

  await eventually(async () => expect(await days()).toBe(1));
  expect(await historyIn(calm)).toMatchObject([{ message: { mmsi: 999999999 } }]);
  expect((await tracksIn(calm)).slice(0, -1)).toEqual(before);
});

it('repeats every message in the track records when told to publish all', async () => {
  const reports = Array.from({ length: 150 }, (_, second) =>
    encodeMessage({
      messageType: 1,
      mmsi: 244000001,
      receivedAt: new Date(START_MS + 1000 * second).toISOString(),
    }),
  );
  const app = await faulty.start('ais-track-handler', { sea: { publishedHistory: 'all' } });
  for (const part of [reports.slice(0, 20), reports.slice(20)]) {
    await faulty.kafka.send([record(faulty, 0, part.flat())]);
    await drained(faulty);
  }

  const { items } = await app.json('/api/ais/tracks/244000001/messages');
  const published = (await faulty.values(faulty.config.topics.aisMessages.name)).filter(
    ({ track }) => track?.mmsi === 244000001,
  );
  expect(published.map(({ messages }) => messages)).toEqual(
    reports.map((_lines, index) => items.slice(0, index + 1)),
  );
  expect(items).toHaveLength(150);
});
