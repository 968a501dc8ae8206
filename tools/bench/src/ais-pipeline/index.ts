import assert from 'node:assert/strict';
import type { AisTrackRecord } from '@trimodal/events';
import type { IncomingRecord, OutgoingRecord } from '@trimodal/kafka';
import { type Benchmark, compare, measureHere, measureServer, type Options, type Sample } from '../harness';
import { Ceiling, type Published } from './ceiling';
import { type Bench, drained, inputRecords, trafficOf, watch, withBench } from './handler';
import { STEADY_PER_SECOND, steadyLatency } from './latency';

const SHIPS = 50_000;
/** By then a track's records have their full size, since they carry its ten newest messages. */
const MESSAGES_BEFORE_PER_SHIP = 12;
const MESSAGES_PER_RUN = 50_000;
const STEADY_SECONDS = 30;

/** Returns a function that reads what the handler has published since, and checks that it is all there. */
async function watchOutput({ box }: Bench): Promise<(count: number) => Promise<Published[]>> {
  const { aisMessages, systemAlerts } = box.config.topics;
  const readMessages = await watch(box, aisMessages.name);
  const readAlerts = await watch(box, systemAlerts.name);
  return async (count) => {
    const byMessage = new Map<string, Published>();
    const collect = (topic: string) => (record: IncomingRecord) => {
      const { id, track } = JSON.parse(String(record.value)) as Pick<AisTrackRecord, 'id'> &
        Partial<AisTrackRecord>;
      const type = String(record.headers.type);
      if (!type.startsWith('AIS_')) return;
      const published = byMessage.get(id.replace(/-\w+$/, '')) ?? { mmsi: 0, version: 0, records: [] };
      byMessage.set(
        id.replace(/-\w+$/, ''),
        Object.assign(published, track && { mmsi: track.mmsi, version: track.version }),
      );
      published.records.push({
        topic,
        key: record.key!,
        value: record.value!,
        headers: { type },
      } satisfies OutgoingRecord);
    };
    // The alerts come first because they are in the order of the input.
    await readAlerts(collect(systemAlerts.name));
    await readMessages(collect(aisMessages.name));
    const all = [...byMessage.values()];
    assert.equal(all.filter(({ records, version }) => records.length === 3 && version > 0).length, count);
    return all;
  };
}

async function measure(bench: Bench, options: Options): Promise<void> {
  const { box, client } = bench;
  const [ships, items] = [SHIPS, MESSAGES_PER_RUN].map((size) => Math.round(size * options.scale));
  const app = await box.start('ais-track-handler');
  const nextMessages = trafficOf(ships);
  let sent = 0;
  const send = async (records: OutgoingRecord[], count: number): Promise<void> => {
    await box.kafka.send(records);
    sent += count;
  };
  // Ship by ship, which fills the tracks sooner.
  const before = nextMessages(MESSAGES_BEFORE_PER_SHIP * ships).sort(
    (a, b) => a.message.mmsi - b.message.mmsi,
  );
  await send(inputRecords(box, before.splice(0)), MESSAGES_BEFORE_PER_SHIP * ships);
  await drained(bench);

  const ceiling = new Ceiling(bench);
  await ceiling.open();
  console.error(`${sent.toLocaleString('en')} messages have filled the tracks.`);
  let published: Published[] = [];
  const ours = async (): Promise<Sample> => {
    const records = inputRecords(box, nextMessages(items));
    const readOutput = await watchOutput(bench);
    const cost = await measureServer(app.pid, () => send(records, items).then(() => drained(bench)));
    published = await readOutput(items);
    return { items, ...cost };
  };
  const bare = async (): Promise<Sample> => {
    const batches = await ceiling.prepare(published);
    return { items, ...(await measureHere(() => ceiling.run(batches))) };
  };
  const job = `AIS end to end: ${items.toLocaleString('en')} messages from ${ships.toLocaleString('en')} ships`;
  await compare(
    { job, unit: 'messages', by: 'wall', target: 0.7, ours, rivals: { 'the ceiling': bare } },
    options,
  );
  await ceiling.close();
  published = [];
  for (const schema of ['sea', 'bare']) {
    const { rows } = await client.query<{ count: string }>(`SELECT count(*) FROM ${schema}.messages`);
    assert.equal(Number(rows[0].count), sent);
  }

  const steady = nextMessages(Math.round(STEADY_PER_SECOND * STEADY_SECONDS * options.scale));
  console.log(`\nFrom a line's append to its track's, at a steady ${STEADY_PER_SECOND} messages a second`);
  console.table([await steadyLatency(bench, steady)]);
  await app.stop();
}

export const benchmark: Benchmark = (options) => withBench((bench) => measure(bench, options));
