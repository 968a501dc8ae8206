import { readFileSync } from 'node:fs';
import { createClientAsync, WSSecurity } from 'soap';
import type { TrainEvent } from '@trimodal/events';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { type RunningApp, useSandbox } from '@trimodal/testing/live';
import { archivedLines } from '../views/archive';
import { call, SERVICE_PATH } from './calls';

// A busy machine must not turn into a Server fault.
const box = useSandbox({ rail: { answerTimeout: '90s' } });
const topic = box.config.topics.trainEvents.name;
let one: RunningApp;
let other: RunningApp;

beforeAll(async () => {
  [one, other] = await Promise.all([box.start('train-soap-gateway'), box.start('train-soap-gateway')]);
});

const at = (time) => `2024-09-30T${time}:00.000Z`;
const statusOf = async (trainNumber, app = other) =>
  (await call(app, 'GetTrainStatus', { trainNumber })).fields;
const eventsOf = async (train) =>
  (await box.values<TrainEvent>(topic)).filter(({ trainNumber }) => trainNumber === train);

/** Such as `Arrival HKI 10:05 10:00`: the actual time, then the scheduled one if there is one. */
async function notify(trainNumber: string, movement: string, more = {}, app = one) {
  const [type, stationCode, actual, scheduled] = movement.split(' ');
  const times = { actualTime: at(actual), ...(scheduled && { scheduledTime: at(scheduled) }) };
  const { httpStatus, fields } = await call(app, `Notify${type}`, {
    trainNumber,
    stationCode,
    ...times,
    ...more,
  });
  expect({ httpStatus, fields }).toMatchObject({ httpStatus: 200 });
  return fields;
}

it('serves the npm client, from the WSDL to the event in Kafka', async () => {
  const client = await createClientAsync(`${one.url}${SERVICE_PATH}?wsdl`);
  client.setSecurity(new WSSecurity('npm', 'unused', { mustUnderstand: true }));

  const [{ confirmationId, receivedAt }] = await client.NotifyArrivalAsync({
    actualTime: '2024-09-30T22:51:00+02:00',
    scheduledTime: '2024-09-30T22:49:00+02:00',
    stationName: 'Leipzig Hbf',
    stationCode: '08010205',
    platform: '7',
    messageId: null,
    trainNumber: 'NPM 1',
  });
  const [status] = await client.GetTrainStatusAsync({ trainNumber: 'NPM 1' });

  const [{ key, value }] = await box.records(topic);
  expect(String(key)).toBe('NPM 1');
  expect(String(value)).toBe(
    `{"eventId":"${confirmationId}","eventType":"ARRIVAL","timestamp":"${receivedAt.toISOString()}",` +
      '"trainNumber":"NPM 1","stationCode":"08010205","stationName":"Leipzig Hbf","arrival":{' +
      `"scheduledTime":"${at('20:49')}","actualTime":"${at('20:51')}","platform":"7","delayMinutes":2}}`,
  );
  expect(status).toMatchObject({
    status: 'ARRIVED',
    stationCode: '08010205',
    platform: '7',
    delayMinutes: 2,
  });
  expect(await other.json('/api/trains/NPM%201')).toEqual(JSON.parse(JSON.stringify(status)));
  await expect(client.GetTrainStatusAsync({ trainNumber: 'NPM 2' })).rejects.toMatchObject({
    root: {
      Envelope: {
        Body: {
          Fault: { faultcode: 'soap:Client', detail: { TrainInfoFault: { code: 'TRAIN_NOT_FOUND' } } },
        },
      },
    },
  });
});

it('shows a confirmation from one replica in the next status from the other', async () => {
  const journeys = ['A', 'B', 'C', 'D', 'E', 'F'].map(async (train, index) => {
    const [writer, reader] = index % 2 ? [one, other] : [other, one];
    for (let minute = 10; minute < 20; minute++) {
      await notify(train, `Arrival S${minute} 10:${minute}`, {}, writer);
      expect(await statusOf(train, reader)).toMatchObject({ stationCode: `S${minute}` });
    }
  });
  await Promise.all(journeys);
});

it.each([
  ['the latest actualTime, whatever the order', ['Arrival B 11:00', 'Departure A 10:00'], 'ARRIVED B 11:00'],
  ['the departure on a tie at one station', ['Departure A 10:00', 'Arrival A 10:00'], 'DEPARTED A 10:00'],
  [
    'the later notification on another tie',
    ['Arrival B 10:00', 'Departure A 10:00', 'Arrival B 10:00'],
    'ARRIVED B 10:00',
  ],
  ['a correction to an earlier time', ['Arrival A 10:30 10:00', 'Arrival A 10:05 10:00'], 'ARRIVED A 10:05'],
  [
    'what a correction has uncovered',
    ['Arrival B 10:20 10:20', 'Arrival A 10:30 10:00', 'Arrival A 10:05 10:00'],
    'ARRIVED B 10:20',
  ],
  ['the later of two unscheduled calls', ['Arrival A 12:00', 'Arrival A 10:00'], 'ARRIVED A 12:00'],
])('takes for the status %s', async (rule, movements, expected) => {
  const train = rule.slice(-20).trim();
  // Reading in between puts each movement in a batch of its own. The twin's come as they may.
  for (const movement of movements) await notify(train, movement).then(() => statusOf(train));
  for (const movement of movements) await notify(`twin ${train}`, movement);

  const [status, stationCode, time] = expected.split(' ');
  for (const name of [train, `twin ${train}`]) {
    expect(await statusOf(name)).toMatchObject({ status, stationCode, actualTime: at(time) });
  }
});

it('gives a retry the same confirmation on any replica, and does not let it undo a correction', async () => {
  const first = await notify('RETRY', 'Arrival A 10:30 10:00', { messageId: 'm-1', platform: '1' });
  await notify('RETRY', 'Arrival A 10:05 10:00', { messageId: 'm-2' });
  await statusOf('RETRY');

  const retry = await notify('RETRY', 'Arrival A 10:30 10:00', { messageId: 'm-1', platform: '1' }, other);

  expect(retry.confirmationId).toBe(first.confirmationId);
  expect(await statusOf('RETRY')).toMatchObject({ delayMinutes: '5' });
  expect(await statusOf('RETRY')).not.toHaveProperty('platform');
});

describe('the JSON routes', () => {
  async function all(path: string) {
    const items = [];
    for (let cursor = ''; ;) {
      const page = await other.json<{ items; next }>(`${path}?limit=2${cursor}`);
      items.push(...page.items);
      if (!page.next) return items;
      cursor = `&cursor=${encodeURIComponent(page.next)}`;
    }
  }

  beforeAll(async () => {
    await notify('J/1', 'Departure KÄP 09:00 09:00', { stationName: 'Käpylä' });
    await notify('J/2', 'Departure KÄP 09:00');
    await notify('J/3', 'Departure KÄP 09:00');
    await notify('J/1', 'Arrival OLK 09:30 09:10');
    await notify('J/1', 'Arrival OLK 09:13 09:10');
    await notify('J/1', 'Departure OLK 09:15 09:11');
  });

  it("page through a station's board and a train's journey, the latest first", async () => {
    expect((await all('/api/stations/KÄP/board')).map(({ trainNumber }) => trainNumber)).toEqual([
      'J/3',
      'J/2',
      'J/1',
    ]);
    expect((await all('/api/trains/J%2F1/journey')).map(({ delayMinutes }) => delayMinutes)).toEqual([
      4, 3, 0,
    ]);
  });

  it('page through every train and station once', async () => {
    const events = await box.values<TrainEvent>(topic);
    const distinct = (field) => [...new Set(events.map((event) => event[field]))].sort();
    const stations = await all('/api/stations');

    expect((await all('/api/trains')).map(({ trainNumber }) => trainNumber)).toEqual(distinct('trainNumber'));
    expect(stations.map(({ stationCode }) => stationCode)).toEqual(distinct('stationCode'));
    expect(stations).toContainEqual({
      stationCode: 'KÄP',
      stationName: 'Käpylä',
      lastMovementAt: at('09:00'),
    });
  });

  it.each([
    ['/api/trains/none', 404],
    ['/api/trains/%00', 400],
    ['/api/trains?limit=0', 400],
    ['/api/stations/A/board?cursor=x', 400],
    ['/nowhere', 404],
  ])('answer %s with %i, as JSON', async (path, statusCode) => {
    expect(await (await one.fetch(path)).json()).toMatchObject({ statusCode });
  });
});

it('documents SOAP with examples that work', async () => {
  const { paths } = await one.json<{ paths }>('/docs-json');
  const examples = Object.values<{ value }>(
    paths[SERVICE_PATH].post.requestBody.content['text/xml'].examples,
  );
  const statuses = [];
  for (const { value: body } of examples) {
    statuses.push(
      (await one.fetch(SERVICE_PATH, { method: 'POST', headers: { 'content-type': 'text/xml' }, body }))
        .status,
    );
  }

  expect(statuses).toEqual([200, 200, 200]);
});

it('refuses a foreign Origin on a SOAP path with a fault', async () => {
  const response = await one.fetch(SERVICE_PATH, {
    method: 'POST',
    headers: { origin: 'https://example.org' },
  });

  expect([response.status, await response.text()]).toEqual([
    403,
    expect.stringContaining('<code>FORBIDDEN</code>'),
  ]);
});

describe('trimodal rail', () => {
  const HEADER = 'Train Number;Event Type;Station Code;Station Name;Actual Time';

  it('sends the example and shows a train', async () => {
    const sent = await box.trimodal(['rail', 'send', 'examples/trains.csv']);
    const shown = await box.trimodal(['rail', 'status', 'IC 101']);

    expect(sent).toEqual({ code: 0, stdout: '17 of 17 notifications confirmed\n', stderr: '' });
    expect(shown.stdout).toMatch(/ARRIVED\nStation +Airport, Terminal 1 \(APT\)\n.*Delay +4 min/s);
  });

  it('keeps text as text, and goes on after a row that the gateway refuses', async () => {
    const input = `\ufeff${HEADER}\r\nCLI 1;arrival;A;;01.01.2999 10:00\r\nCLI 1;arrival;007;<![CDATA[Ä&]]>;30.09.2024 22:51\r\n`;

    const sent = await box.trimodal(['rail', 'send', '-', '--time-zone', 'Europe/Berlin'], { input });

    expect(sent).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^trimodal: 1 of 2 .*row 2 was refused.*ahead.\n$/),
    });
    expect(await eventsOf('CLI 1')).toMatchObject([
      { stationCode: '007', stationName: '<![CDATA[Ä&]]>', arrival: { actualTime: at('20:51') } },
    ]);
  });

  it('sends nothing of a file with a bad cell', async () => {
    const input = `${HEADER}\nCLI 2;arrival;A;;2024-09-30T10:00Z\nCLI 2;arrival;A;;soon\n`;

    const sent = await box.trimodal(['rail', 'send', '-'], { input });
    const shown = await box.trimodal(['rail', 'status', 'CLI 2']);

    expect(sent).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('row 3, column actualTime: "soon"'),
    });
    expect(shown).toMatchObject({
      code: 1,
      stderr: 'trimodal: No movement of the train "CLI 2" is known.\n',
    });
  });
});

describeWithSharedData('a real day', () => {
  it('has each confirmation in Kafka and in S3 once, and every train at its last reported time', async () => {
    const file = sharedData('rail/de-2024-10-01.csv');

    const [{ stdout }, views] = await Promise.all([
      box.trimodal(['rail', 'send', file, '--json']),
      box.start('event-view-builder'),
    ]);
    await views.json('/api/flush', {});

    const confirmed = new Set(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).confirmationId),
    );
    expect(confirmed.size).toBe(2806);
    const archived = (await archivedLines(views, topic)).map(({ event }) => event);
    for (const events of [await box.values<TrainEvent>(topic), archived]) {
      const ids = events.map(({ eventId }) => eventId).filter((id) => confirmed.has(id));
      expect(ids.sort()).toEqual([...confirmed].sort());
    }
    expect(JSON.parse((await box.trimodal(['rail', 'status', 'IC 60408', '--json'])).stdout)).toMatchObject({
      status: 'DEPARTED',
      stationCode: '08010205',
      actualTime: '2024-09-30T22:18:00.000Z',
      delayMinutes: 24,
    });
    // The file is sorted by actualTime, its last column but one.
    const rows = readFileSync(file, 'utf8')
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((row) => row.split(','));
    const lastTimes = Object.fromEntries(rows.map((row) => [row[0], new Date(row.at(-2)!).toISOString()]));
    const { items } = await other.json<{ items }>('/api/trains?limit=1000');
    expect(Object.fromEntries(items.map((train) => [train.trainNumber, train.actualTime]))).toMatchObject(
      lastTimes,
    );
  });
});

it("keeps other producers' bad records aside, and catches up past them", async () => {
  const event = {
    eventId: 'e',
    eventType: 'ARRIVAL',
    timestamp: at('10:00'),
    trainNumber: 'FOREIGN',
    stationCode: 'A',
    arrival: { actualTime: at('10:00') },
  };
  const bad = [
    '{',
    'null',
    JSON.stringify({ ...event, stationName: 'a\0' }),
    JSON.stringify({ ...event, arrival: { actualTime: '10:00' } }),
  ];

  await box.kafka.send([JSON.stringify(event), ...bad].map((value) => ({ topic, key: 'FOREIGN', value })));

  expect(await statusOf('FOREIGN')).toMatchObject({ status: 'ARRIVED', actualTime: at('10:00') });
  const kept = await box.sql<{ value }>('SELECT value FROM rail.rejected_records ORDER BY "offset"');
  expect(kept.map(({ value }) => String(value))).toEqual(bad);
});

it('goes on when a replica stops', async () => {
  expect(await one.stop()).toBe(0);

  for (const train of ['A', 'B', 'C', 'D']) {
    expect(await statusOf(train)).toMatchObject({ stationCode: 'S19' });
    await notify(train, 'Arrival END 23:00', {}, other);
    expect(await statusOf(train)).toMatchObject({ stationCode: 'END' });
  }
});
