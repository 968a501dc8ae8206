import { setTimeout as sleep } from 'node:timers/promises';
import { generateTraffic, type Transmission } from '@trimodal/ais/generate';
import { startServices } from '@trimodal/cli/stack';
import { nmeaRecordValues } from '@trimodal/events';
import { type IncomingRecord, type OutgoingRecord, readTopic } from '@trimodal/kafka';
import { HOUR_MS } from '@trimodal/processing/time';
import { Sandbox } from '@trimodal/testing/live';
import { Client } from 'pg';

export interface Bench {
  box: Sandbox;
  client: Client;
}

/** Runs `work` on servers of its own. */
export async function withBench(work: (bench: Bench) => Promise<void>): Promise<void> {
  const services = await startServices();
  try {
    const box = await new Sandbox({}, services.settings).open();
    const client = new Client({ connectionString: box.config.database.url });
    await client.connect();
    await work({ box, client }).finally(() => client.end().then(() => box.close()));
  } finally {
    await services.dispose();
  }
}

export function trafficOf(ships: number): (count: number) => Transmission[] {
  // Far enough back that the traffic's clock never overtakes ours.
  const traffic = generateTraffic({ ships, startMs: Date.now() - 3 * HOUR_MS });
  return (count) => Array.from({ length: count }, () => traffic.next().value);
}

/** One receiver for each partition, each with ships of its own, in records as `trimodal ais feed` makes them. */
export function inputRecords({ config }: Sandbox, transmissions: Transmission[]): OutgoingRecord[] {
  const { name: topic, partitions } = config.topics.nmea;
  const heard = Map.groupBy(transmissions, ({ message }) => message.mmsi % partitions);
  const queues = [...heard].map(([partition, share]) =>
    nmeaRecordValues(Buffer.from(share.flatMap(({ lines }) => lines).join('\n'))).map((value, turn) => ({
      turn,
      record: { topic, partition, key: `receiver-${partition}`, value },
    })),
  );
  return queues
    .flat()
    .sort((a, b) => a.turn - b.turn)
    .map(({ record }) => record);
}

/** Waits until all input is stored and published. */
export async function drained({ box, client }: Bench): Promise<void> {
  const extents = await box.kafka.offsets.extents(box.config.topics.nmea.name);
  const end = extents.reduce((sum, extent) => sum + extent.end, 0);
  const isDone =
    'SELECT sum(next_offset) = $1 AND NOT EXISTS (SELECT FROM sea.outbox) AS done FROM sea.consumer_positions';
  while (!(await client.query<{ done: boolean }>(isDone, [end])).rows[0].done) await sleep(25);
}

/** Notes where a topic ends, and returns a function that reads what has been added since. */
export async function watch(
  { kafka }: Sandbox,
  topic: string,
): Promise<(onRecord: (record: IncomingRecord) => void) => Promise<void>> {
  const from = new Map((await kafka.offsets.extents(topic)).map(({ partition, end }) => [partition, end]));
  return (onRecord) =>
    readTopic(kafka, { topic, from, untilEnd: true }, ({ records }) => records.forEach(onRecord));
}
