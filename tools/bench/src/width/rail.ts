import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TrainEvent } from '@trimodal/events';
import { formatInstant, MINUTE_MS } from '@trimodal/processing';
import { eventually } from '@trimodal/testing';
import { call, SERVICE_PATH } from '@trimodal/testing/gateway';
import { command, type Hub, lineCount, listing, type Probe } from './probe';

const STOPS = 20;
const PAGE = 100;

export function railProbes({ box, rail, seed, sized }: Hub): Probe[] {
  const [trains, stations, rows] = [sized(1000), STOPS + sized(100), sized(500)];
  const topic = box.config.topics.trainEvents.name;
  const nowMs = Date.now();
  const arrival = (train: number, stop: number): TrainEvent => ({
    eventId: randomUUID(),
    eventType: 'ARRIVAL',
    timestamp: formatInstant(nowMs),
    trainNumber: `IC ${seed + train}`,
    stationCode: `S${(train + stop) % stations}`,
    arrival: { actualTime: formatInstant(nowMs - (STOPS - stop) * MINUTE_MS - train) },
  });
  const events = Array.from({ length: trains * STOPS }, (_, n) =>
    arrival(n % trains, Math.floor(n / trains)),
  );
  const { trainNumber, stationCode } = events.at(-1)!;
  const calling = events.filter((event) => event.stationCode === stationCode).length;
  const served = new Set(events.map((event) => event.stationCode)).size;
  const actualTime = formatInstant(nowMs);
  const csv = Array.from({ length: rows }, (_, n) => `RE ${n},DEPARTURE,FILE,${actualTime}\n`).join('');

  const soap = (operation: string, fields: Record<string, string>, answer: string): Probe => ({
    name: `POST ${SERVICE_PATH}, ${operation}`,
    run: async () => assert.ok((await call(rail, operation, fields)).fields[answer]),
  });
  const movement = { trainNumber: 'S 1', stationCode: 'SOAP', actualTime };
  return [
    {
      name: 'train.events, until projected',
      work: [events.length, 'events'],
      once: true,
      async run() {
        for (const batch of Array.from({ length: STOPS }, (_, n) =>
          events.slice(n * trains, (n + 1) * trains),
        ))
          await box.kafka.send(
            batch.map((one) => ({ topic, key: one.trainNumber, value: JSON.stringify(one) })),
          );
        // The gateway answers only once its projection holds the whole topic.
        await eventually(listing(rail, `/api/trains/${trainNumber}/journey`, STOPS));
      },
    },
    {
      name: 'trimodal tail',
      work: [events.length, 'records'],
      run: async () =>
        assert.equal(
          lineCount(await command(box, ['tail', topic, '--from-beginning', '--exit'])),
          events.length,
        ),
    },
    { name: 'GET /api/trains', run: listing(rail, '/api/trains', Math.min(PAGE, trains)) },
    {
      name: 'GET /api/trains, by a rare number',
      work: [trains, 'trains'],
      run: listing(rail, `/api/trains?search=${trainNumber}`, 1),
    },
    {
      name: 'GET /api/trains/{trainNumber}',
      run: async () =>
        assert.equal((await rail.json<TrainEvent>(`/api/trains/${trainNumber}`)).stationCode, stationCode),
    },
    {
      name: 'GET /api/trains/{trainNumber}/journey',
      run: listing(rail, `/api/trains/${trainNumber}/journey`, STOPS),
    },
    { name: 'GET /api/stations', run: listing(rail, '/api/stations', Math.min(PAGE, served)) },
    {
      name: 'GET /api/stations/{code}/board',
      run: listing(rail, `/api/stations/${stationCode}/board`, Math.min(PAGE, calling)),
    },
    {
      name: `GET ${SERVICE_PATH}, ?wsdl`,
      run: async () =>
        assert.match(await (await rail.fetch(`${SERVICE_PATH}?wsdl`)).text(), /GetTrainStatus/),
    },
    soap('GetTrainStatus', { trainNumber }, 'stationCode'),
    soap('NotifyArrival', movement, 'confirmationId'),
    soap('NotifyDeparture', movement, 'confirmationId'),
    {
      name: 'trimodal rail status',
      run: async () => assert.match(await command(box, ['rail', 'status', trainNumber]), RegExp(stationCode)),
    },
    {
      name: 'trimodal rail send',
      work: [rows, 'rows'],
      once: true,
      async run() {
        const input = `trainNumber,eventType,stationCode,actualTime\n${csv}`;
        assert.equal(lineCount(await command(box, ['rail', 'send', '-', '--json'], { input })), rows);
      },
    },
  ];
}
