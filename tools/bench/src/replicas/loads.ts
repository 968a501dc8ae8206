// Each load resolves once all of it is handled, and rejects unless every item came out right, exactly once.
import assert from 'node:assert/strict';
import type { AppName } from '@trimodal/config';
import type { Track, TrainEvent } from '@trimodal/events';
import { generateFleet } from '@trimodal/tachograph/generate';
import { eventually } from '@trimodal/testing';
import type { RunningApp, Sandbox } from '@trimodal/testing/live';
import { EXECUTIONS, RoadClient, SLIM } from '@trimodal/testing/road';
import { allPages, drained } from '@trimodal/testing/sea';
import { inputRecords, trafficOf } from '../ais-pipeline/handler';
import { sendLoad } from '../soap/load';
import { checkDriving, MAY } from '../width/fleet';

export type Pairs = Record<AppName, RunningApp[]>;

const CONNECTIONS = 16;

/** Each gateway gets half of the notifications, as from a load balancer. */
export async function loadRail(box: Sandbox, pairs: Pairs, scale: number): Promise<void> {
  const [gateways, [views]] = [pairs['train-soap-gateway'], pairs['event-view-builder']];
  const loads = await Promise.all(
    gateways.map(({ url }) => sendLoad(url, CONNECTIONS, Math.ceil(25_000 * scale))),
  );
  const confirmed = loads.flatMap(({ confirmationIds }) => confirmationIds).sort();

  const archive = `/api/views/${box.config.topics.trainEvents.name}`;
  await views.json('/api/flush', {});
  const { hours } = await views.json<{ hours: { hour: string }[] }>(archive);
  const texts = await Promise.all(
    hours.map(async ({ hour }) => (await views.fetch(`${archive}/${hour}`)).text()),
  );
  const lines = texts.join('').trimEnd().split('\n');
  assert.deepEqual(
    lines.map((line) => (JSON.parse(line) as { event: TrainEvent }).event.eventId).sort(),
    confirmed,
  );

  await eventually(async () =>
    assert.deepEqual(await box.sql('SELECT count(*)::integer FROM rail.movements'), [
      { count: confirmed.length },
    ]),
  );
}

export async function loadSea(box: Sandbox, pairs: Pairs, scale: number): Promise<void> {
  const transmissions = trafficOf(5000)(Math.ceil(50_000 * scale));
  await box.kafka.send(inputRecords(box, transmissions));
  await drained(box);
  const tracks = await allPages<Track>(pairs['ais-track-handler'][0], '/api/ais/tracks?limit=1000');
  const sent = Map.groupBy(transmissions, ({ message }) => message.mmsi);
  assert.deepEqual(
    new Map(tracks.map(({ mmsi, version }) => [mmsi, version])),
    new Map([...sent].map(([mmsi, own]) => [mmsi, own.length])),
  );
}

/** Each replica imports half of the cards. One starts the execution, and the other gives its results. */
export async function loadRoad(_box: Sandbox, pairs: Pairs, scale: number): Promise<void> {
  const { drivers } = generateFleet({
    drivers: Math.ceil(400 * scale),
    from: '2026-05-01',
    to: '2026-06-01',
  });
  const clients = pairs['runtime-processing-api'].map((app) => new RoadClient(app, 'default'));
  const cards = drivers.map((driver, n) => [`${n}.ddd`, driver.cardFile()] as const);
  await Promise.all(
    clients.map((client, half) => client.import(Object.fromEntries(cards.filter((_, n) => n % 2 === half)))),
  );
  const started = await clients[0].execute(MAY, { parameters: SLIM }, { prefer: 'respond-async' });
  const { executionId } = started.body as { executionId: string };
  await eventually(async () => checkDriving(await clients[1].get(`${EXECUTIONS}/${executionId}`), drivers));
}
