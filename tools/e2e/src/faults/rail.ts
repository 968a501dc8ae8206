import type { TrainEvent } from '@trimodal/events';
import { call } from '../gateway/calls';
import { eventually } from '../kit/eventually';
import type { RunningApp } from '../kit/running-app';
import { archivedLines } from '../views/archive';
import type { Outcome } from './ledger';
import { attempt, INPUTS, isPoison, type Mode, placeOf, POISON, TopicTail } from './traffic';

const TRAINS = 20;
const START_MS = Date.parse('2026-05-04T06:00:00Z');

/** Bytes that are no text, JSON that is no event, and two events that only the database refuses. */
function poisonValues(): (string | Buffer)[] {
  const timestamp = new Date().toISOString();
  const event = { eventType: 'ARRIVAL', timestamp, stationCode: 'X', arrival: { actualTime: timestamp } };
  const incompressible = Array.from({ length: 500 }, () => crypto.randomUUID()).join('');
  return [
    Buffer.from([0xff, 0xfe, 0]),
    '[1, 2',
    '{}',
    JSON.stringify({ ...event, eventId: crypto.randomUUID(), trainNumber: 'N\0L' }),
    JSON.stringify({ ...event, eventId: incompressible, trainNumber: POISON }),
  ];
}

/** SOAP notifications, which must reach `train.events`, the trains' status and the hourly files. */
export const rail: Mode = {
  apps: ['train-soap-gateway', 'event-view-builder'],

  async begin(hub, { round, seed }) {
    const events = await TopicTail.mark(hub, hub.box.config.topics.trainEvents);
    const { topic } = events;
    const train = (index: number): string => `R${round} ${index % TRAINS}`;
    const confirmations = new Map<string, string>();
    const views = (): RunningApp => hub.pick('event-view-builder')!;

    const inputs = Array.from({ length: INPUTS }, (_, index) => {
      const id = `${train(index)} at S${index}`;
      const scheduledMs = START_MS + index * 60_000;
      const fields = {
        trainNumber: train(index),
        stationCode: `S${index}`,
        scheduledTime: new Date(scheduledMs).toISOString(),
        actualTime: new Date(scheduledMs + ((index * 7 + seed) % 13) * 60_000).toISOString(),
        messageId: id,
      };
      const send = (): Promise<Outcome> =>
        attempt(hub, 'train-soap-gateway', async (app) => {
          const reply = await call(app, index % 3 === 0 ? 'NotifyDeparture' : 'NotifyArrival', fields);
          if (reply.httpStatus === 200) confirmations.set(id, reply.fields.confirmationId);
          return reply.httpStatus === 200;
        });
      return { id, send };
    });

    /** The gateway answers only once its projection has caught up. */
    const journey = async (index: number): Promise<string[]> => {
      const path = `/api/trains/${encodeURIComponent(train(index))}/journey`;
      const { items } = await hub.pick('train-soap-gateway')!.json<{ items: object[] }>(path);
      return items.map((item) => JSON.stringify({ ...item, trainNumber: index, updatedAt: undefined }));
    };

    return {
      inputs,

      poison: () => hub.box.kafka.send(poisonValues().map((value) => ({ topic, key: POISON, value }))),

      async drain() {
        await Promise.all([eventually(() => journey(0)), eventually(() => views().json('/api/flush', {}))]);
      },

      async check(audit) {
        const records = await events.read();
        const good = records.filter((record) => !isPoison(record));
        const published = good.map(({ value }) => JSON.parse(String(value)) as TrainEvent);
        const inputIds = published.map(({ trainNumber, stationCode }) => `${trainNumber} at ${stationCode}`);
        audit.arrived('train.events', [...confirmations.keys()], inputIds);
        audit.exactly(
          'confirmation ids',
          [...confirmations.values()],
          [...new Set(published.map(({ eventId }) => eventId))],
        );

        const lines = [
          ...(await archivedLines(views(), topic)),
          ...(await archivedLines(views(), topic, true)),
        ];
        const poisoned = records.filter(isPoison).map(placeOf);
        audit.exactly(
          'S3',
          [...good.map((record) => `${placeOf(record)} ${String(record.value)}`), ...poisoned],
          lines
            .filter((line) => events.holds(line))
            .map((line) =>
              poisoned.includes(placeOf(line))
                ? placeOf(line)
                : `${placeOf(line)} ${JSON.stringify(line.event)}`,
            ),
        );
        audit.exactly('rail.rejected_records', poisoned, await events.rejectedIn('rail'));
      },

      async finalState() {
        return (await Promise.all(Array.from({ length: TRAINS }, (_, index) => journey(index)))).flat();
      },
    };
  },
};
