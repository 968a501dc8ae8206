import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encodeMessage, withChecksum } from '@trimodal/ais/generate';
import contract from '@trimodal/schemas/ais-track-handler.schema.json';
import { describeWithSharedData, eventually, sharedData } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import Ajv from 'ajv';
import { Background } from '../kit/background';
import { allPages, drained, follow } from './hub';

const box = useSandbox({ sea: { lostAfter: { sarAircraft: '1s', distressDevice: 'forever' } } });
const { nmeaRejected, aisMessages, systemAlerts } = box.config.topics;
let app;

beforeAll(async () => {
  app = await box.start('ais-track-handler');
});

const at = (seconds) => new Date(Date.parse('2024-05-04T23:59:50Z') + seconds * 1000).toISOString();
const report = (mmsi, seconds, fields = {}) =>
  encodeMessage({ messageType: 1, mmsi, receivedAt: at(seconds), latitude: 56, longitude: 11, ...fields });
const textOf = (...messages) => `${messages.flat().join('\r\n')}\r\n`;
const track = (mmsi) => app.json(`/api/ais/tracks/${mmsi}`);
const alertsOf = async (type, mmsi) =>
  (await box.values(systemAlerts.name)).filter((alert) => alert.type === type && alert.mmsi === mmsi);

async function post(body, source = 'pier') {
  const headers = { 'content-type': 'text/plain' };
  const response = await app.fetch(`/api/ais/nmea?source=${source}`, { method: 'POST', headers, body });
  expect(response.status).toBe(202);
  await drained(box);
}

const ajv = new Ajv({ strict: false }).addSchema(contract, 'contract');
function expectValid(type, value) {
  ajv.validate(`contract#/definitions/${type}`, value);
  expect(ajv.errors).toBeNull();
}

describe('a reception', () => {
  const position = report(2190432, 0, { messageType: 4 });
  const damaged = position[0].replace(/,0\*/, ',1*');
  const voyage = report(219004321, 2, { messageType: 5, shipName: 'NORTH "TERN" \\', callSign: 'OXAB2' });

  beforeAll(() => {
    const gps = `$${withChecksum('GPZDA,120000,04,05,2026,,')}`;
    const lines = textOf(damaged, report(219004321, 1), gps, voyage, position);
    return post(Buffer.concat([Buffer.from('\0\xff\n', 'latin1'), Buffer.from(lines)]));
  });

  it('is announced by alerts whose counts add up', async () => {
    const alerts = await box.values(systemAlerts.name);

    expect(alerts).toMatchObject([
      { type: 'NMEA_RECEIVED', count: 7, decoded: 3, ignored: 1, rejected: 2 },
      { type: 'TRACKS_CREATED', count: 2 },
      { type: 'AIS_MESSAGE_PROCESSED', mmsi: 219004321, messageType: 1 },
      { type: 'AIS_MESSAGE_PROCESSED', mmsi: 219004321, messageType: 5 },
      { type: 'AIS_MESSAGE_PROCESSED', mmsi: 2190432, messageType: 4 },
    ]);
    expectValid('NmeaReceivedAlert', alerts[0]);
  });

  it('publishes each message and then its track, under the nine-digit MMSI', async () => {
    const records = await box.records(aisMessages.name);
    const values = records.map(({ value }) => JSON.parse(value));
    const ship = values.filter((_value, index) => String(records[index].key) === '219004321');

    expect(ship).toMatchObject([
      { type: 'AIS_MESSAGE', message: { messageType: 1, source: 'pier', receivedAt: at(1) } },
      { type: 'AIS_TRACK', created: true, version: 1, messageCount: 1, messages: [ship[0].message] },
      { type: 'AIS_MESSAGE', message: { messageType: 5, shipName: 'NORTH "TERN" \\' } },
      {
        type: 'AIS_TRACK',
        created: false,
        version: 2,
        messageCount: 2,
        messages: [ship[0].message, ship[2].message],
      },
    ]);
    expect(await track(219004321)).toEqual(ship[3].track);
    expect((await app.json('/api/ais/tracks/219004321/messages')).items).toEqual(ship[3].messages);
    expect(records.filter(({ key }) => String(key) === '002190432')).toHaveLength(2);
    expect(records.map(({ headers }) => String(headers.type))).toEqual(values.map(({ type }) => type));
    expect(new Set(values.map(({ id }) => id)).size).toBe(6);
    for (const value of values) expectValid(value.track ? 'AisTrackRecord' : 'AisMessageRecord', value);
  });

  it('keeps a damaged line with its reason', async () => {
    expect(await box.values(nmeaRejected.name)).toMatchObject([
      { type: 'NMEA_REJECTED', source: 'pier' },
      { type: 'NMEA_REJECTED', reason: 'bad-checksum', line: damaged, source: 'pier' },
    ]);
  });
});

describe('the REST routes', () => {
  const VOYAGER = 520000001;
  const mmsisOf = async (query) =>
    (await allPages(app, `/api/ais/tracks?limit=2&${query}`)).map(({ mmsi }) => mmsi);

  // It crosses midnight and the antimeridian, and its report of second 13 is a glitch.
  const voyage = Array.from({ length: 15 }, (_, second) => {
    const longitude = second < 5 ? 179.999 : -179.999;
    return report(VOYAGER, second, { latitude: second === 13 ? 40 : -17, longitude, speedOverGround: 11.4 });
  });

  beforeAll(() =>
    post(
      textOf(
        ...voyage.toReversed().slice(2),
        ...voyage.slice(-2),
        report(VOYAGER, -60, { messageType: 5, shipName: 'SOUTHERN 100%' }),
        report(520000002, 100, { messageType: 18, latitude: -17, longitude: 178 }),
      ),
    ),
  );

  it('filters and pages the tracks', async () => {
    expect(await mmsisOf('')).toEqual([2190432, 219004321, VOYAGER, 520000002]);
    expect(await mmsisOf('bbox=170,-20,-170,0')).toEqual([VOYAGER, 520000002]);
    expect(await mmsisOf('bbox=179,-20,190,0')).toEqual([VOYAGER]);
    expect(await mmsisOf('bbox=-170,-20,170,60')).toEqual([2190432, 219004321]);
    expect(await mmsisOf('name=oxab')).toEqual([219004321]);
    expect(await mmsisOf('name=%25')).toEqual([VOYAGER]);
    expect(await mmsisOf('name=%5C')).toEqual([219004321]);
    expect(await mmsisOf('name=_')).toEqual([]);
    expect(await mmsisOf('kind=class_b,BASE_STATION')).toEqual([2190432, 520000002]);
    expect(await mmsisOf(`since=${at(15)}&lost=false`)).toEqual([520000002]);
  });

  it('lists them as GeoJSON', async () => {
    const response = await app.fetch('/api/ais/tracks?name=southern', {
      headers: { accept: 'application/geo+json' },
    });
    const collection = await response.json();

    expect(response.headers.get('content-type')).toContain('application/geo+json');
    expect(collection.features).toMatchObject([
      {
        geometry: { type: 'Point', coordinates: [-179.999, -17] },
        properties: {
          mmsi: VOYAGER,
          shipName: 'SOUTHERN 100%',
          speedOverGround: 11.4,
          lastSeen: at(14),
          version: 16,
        },
      },
    ]);
    expectValid('TrackFeatures', collection);
  });

  it('gives all messages in order of time, where a record has the newest ten and the newest of each type', async () => {
    const all = await allPages(app, `/api/ais/tracks/${VOYAGER}/messages?limit=5`);
    const last = (await box.values(aisMessages.name)).findLast(({ track }) => track?.mmsi === VOYAGER);

    expect(all.map(({ receivedAt }) => receivedAt)).toEqual([-60, ...voyage.keys()].map(at));
    expect(last).toMatchObject({ messageCount: 16, messages: [all[0], ...all.slice(-10)] });
    expect(
      await allPages(
        app,
        `/api/ais/tracks/${VOYAGER}/messages?limit=2&order=desc&since=${at(8)}&until=${at(13)}`,
      ),
    ).toEqual(all.slice(9, 14).reverse());
  });

  it('draws a path that is cut at the antimeridian and leaves the glitch out', async () => {
    const path = await app.json(`/api/ais/tracks/${VOYAGER}/path`);

    expect(path.geometry.coordinates.map(({ length }) => length)).toEqual([5 + 1, 1 + 9]);
    expect((await app.json(`/api/ais/tracks/${VOYAGER}/path?limit=2`)).properties).toMatchObject({
      times: [at(12), at(14)],
      truncated: true,
    });
    expectValid('PathFeature', path);
  });

  it.each([
    ['tracks/219999999', 404, 'no track'],
    ['tracks/219999999/path', 404, 'no track'],
    ['tracks/ferry', 400, 'mmsi'],
    ['tracks/99999999999', 400, 'mmsi'],
    ['tracks?bbox=1,2,3', 400, 'bbox'],
    ['tracks?since=2026-02-30', 400, 'since'],
    ['tracks?since=2026-02-03T12:00', 400, 'zone'],
    ['tracks?kind=submarine', 400, 'kind'],
    ['tracks?limit=20000', 400, 'limit'],
    ['tracks?name=a%00', 400, 'NUL'],
    ['tracks?cursor=x', 400, 'cursor'],
    ['stream?bbox=0,9,1,1', 400, 'bbox'],
  ])('answers %s with %i', async (path, status, cause) => {
    const response = await app.fetch(`/api/ais/${path}`);

    expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(cause)]);
  });

  it('streams the updates in an area', async () => {
    const stream = await follow(app, '?bbox=170,-20,-170,0');
    await post(textOf(report(219004321, 200), report(520000002, 200, { latitude: -17, longitude: 178 })));

    await eventually(async () => expect(stream.events).toEqual([await track(520000002)]));
    stream.close();
  });

  it('lets the example subscriber catch up and follow', async () => {
    const addresses = [
      '--brokers',
      box.config.kafka.brokers.join(),
      '--topic',
      aisMessages.name,
      '--api',
      app.url,
    ];
    const subscriber = new Background(['examples/ais-subscriber/subscriber.mjs', ...addresses]);
    try {
      await subscriber.said(/In step with 4 tracks/);
      await post(textOf(report(219004321, 300), report(219004322, 300)));
      const { items } = await app.json('/api/ais/tracks');

      await eventually(() => {
        const copy = new Map(
          subscriber.lines.map((line) => JSON.parse(line)).map((track) => [track.mmsi, track]),
        );
        expect(copy).toEqual(new Map(items.map((track) => [track.mmsi, track])));
      });
    } finally {
      await subscriber.stop();
    }
  });
});

describe('alerts', () => {
  it('tells of a distress device once', async () => {
    const sart = (seconds) => report(970012345, seconds, { navigationStatus: 14 });
    await post(textOf(sart(0), sart(1)));
    await post(textOf(sart(60)));

    expect(await alertsOf('DISTRESS', 970012345)).toMatchObject([
      { kind: 'SART', test: false, latitude: 56 },
    ]);
  });

  it('tells of each silence once', async () => {
    for (const version of [1, 2]) {
      await post(textOf(report(111219001, version, { messageType: 9 })));
      await eventually(async () =>
        expect((await app.json('/api/ais/tracks?lost=true')).items).toMatchObject([{ version }]),
      );
    }
    await drained(box);

    expect(await alertsOf('TRACK_LOST', 111219001)).toMatchObject([
      { kind: 'SAR_AIRCRAFT', version: 1, lastSeen: at(1) },
      { kind: 'SAR_AIRCRAFT', version: 2, lastSeen: at(2) },
    ]);
  });
});

describe('trimodal ais feed', () => {
  const feedFrom = (url) =>
    new Background(['dist/cli/main.js', 'ais', 'feed', '--source', 'mast', url], box.environment());
  const expectTrack = (mmsi, fields) =>
    eventually(async () => expect(await track(mmsi)).toMatchObject(fields));

  it('sends a gzip file and standard input', async () => {
    const file = join(box.dir, 'harbour.nmea.gz');
    writeFileSync(file, gzipSync(textOf(report(244000001, 0), 'garbled')));
    const { code, stderr } = await box.trimodal(['ais', 'feed', file, '-'], {
      input: report(244000001, 1)[0],
    });

    expect([code, stderr]).toEqual([
      0,
      expect.stringContaining('3 lines: 2 messages, 0 ignored, 1 rejected'),
    ]);
    await expectTrack(244000001, { version: 2, source: 'harbour.nmea.gz' });
  });

  it('connects to a TCP receiver again, and lets a torn line cost no other', async () => {
    const sessions = [textOf(report(244000002, 0)) + '!AIVDM,1,1,,A,13', textOf(report(244000002, 1))];
    const receiver = createServer((socket) => socket.on('error', () => undefined).end(sessions.shift()));
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const feeder = feedFrom(`tcp://127.0.0.1:${receiver.address().port}`);
    try {
      await expectTrack(244000002, { version: 2, source: 'mast' });
    } finally {
      receiver.close();
      expect(await feeder.stop()).toBe(0);
    }
    expect(feeder.stderr).toContain('3 lines: 2 messages');
  });

  it('listens for UDP datagrams', async () => {
    const feeder = feedFrom('udp://127.0.0.1:0');
    const sender = createSocket('udp4').bind(0, '127.0.0.1');
    try {
      const [, port] = await feeder.said(/Listening on 127.0.0.1:(\d+)/);
      for (const line of report(244000003, 0, { messageType: 5, shipName: 'DATAGRAM' }))
        sender.send(line, Number(port), '127.0.0.1');
      await expectTrack(244000003, { shipName: 'DATAGRAM' });
    } finally {
      sender.close();
      expect(await feeder.stop()).toBe(0);
    }
  });
});

describeWithSharedData('real receptions', () => {
  it("gives the capture's tracks, and alerts whose counts add up", async () => {
    const file = sharedData('sea/capture-dma-2010.nmea');
    await drained(box);
    const earlier = new Set((await box.values(systemAlerts.name)).map(({ id }) => id));
    expect((await box.trimodal(['ais', 'feed', file])).code).toBe(0);
    await drained(box);

    const alerts = new Map((await box.values(systemAlerts.name)).map((alert) => [alert.id, alert]));
    const sum = (type, field) =>
      [...alerts.values()]
        .filter((alert) => alert.type === type && !earlier.has(alert.id))
        .reduce((total, alert) => total + (alert[field] ?? 1), 0);
    const tracks = (await allPages(app, '/api/ais/tracks?limit=500')).filter(
      ({ firstSeen }) => !firstSeen.startsWith('2024-05'),
    );

    expect(sum('NMEA_RECEIVED', 'count')).toBe(readFileSync(file, 'utf8').trim().split('\n').length);
    expect(sum('NMEA_RECEIVED', 'decoded')).toBe(4051);
    expect(sum('AIS_MESSAGE_PROCESSED')).toBe(4051);
    expect(tracks.reduce((total, { version }) => total + version, 0)).toBe(4051);
    expect(sum('TRACKS_CREATED', 'count')).toBe(tracks.length);
    expect(tracks.length / 1930).toBeCloseTo(1, 1);
    expectValid('TrackPage', { items: tracks });
  });
});

it('ends its streams and stops cleanly', async () => {
  await follow(app);

  expect(await app.stop()).toBe(0);
  expect(await box.sql('SELECT reason FROM sea.rejected_records')).toEqual([]);
});
