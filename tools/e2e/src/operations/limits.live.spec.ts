// The limits of requests, each at its value and just past it. Those of SOAP are in the gateway's own tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { APP_NAMES } from '@trimodal/config';
import { eventually, ROOT } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { zipSync } from 'fflate';
import { anInterval, DRIVER, EXECUTIONS } from '../road/client';

const MB = 1024 ** 2;
const CARD = readFileSync(join(ROOT, 'examples', 'driver-card.ddd'));
const MAY = {
  tenantKey: 'default',
  occurredFrom: '2026-05-01T00:00:00Z',
  occurredTo: '2026-06-01T00:00:00Z',
};
const [EVENT] = anInterval('DRIVE', '2026-05-04T06:00:00Z', '2026-05-04T08:00:00Z');
const TRACK = '/api/ais/tracks/219004321';
const box = useSandbox({ road: { workers: 1, maxUploadSize: '2MB' } });
let rail, road, sea, views;
beforeAll(async () => {
  [rail, road, sea, views] = await Promise.all(APP_NAMES.map((name) => box.start(name)));
  await nmea('!AIVDM,1,1,,A,13@nu`@P1j0gH>PP8AT3JBip0000,0*7A');
  await eventually(() => sea.json(TRACK));
});

const post = (app, path, type, body) =>
  app.fetch(path, { method: 'POST', headers: { 'content-type': type }, body });
const toRoad = (path, body, length = 0) =>
  post(road, `/api/eventhub${path}`, 'application/json', JSON.stringify(body).padEnd(length));
const send = (events, length) => toRoad('/events', { tenantKey: 'default', events }, length);
const execute = (selection, length) =>
  toRoad(
    EXECUTIONS,
    {
      processingPlanKey: 'driver-working-time-v1',
      sourceSelection: { ...MAY, ...selection },
    },
    length,
  );
const upload = (others) =>
  post(
    road,
    '/api/eventhub/tachograph-file-sessions?tenantKey=default',
    'application/zip',
    zipSync({ 'card.ddd': CARD, ...others }, { level: Object.keys(others).length > 1 ? 0 : 1 }),
  );
const nmea = (body, query = '') => post(sea, `/api/ais/nmea${query}`, 'text/plain', body);
const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });

it.each([
  ['trains on a page', 1000, 400, (n) => rail.fetch(`/api/trains?limit=${n}`)],
  [
    'hours on a page',
    10_000,
    400,
    (n) => views.fetch(`/api/views/${box.config.topics.trainEvents.name}?limit=${n}`),
  ],
  ['tracks on a page', 10_000, 400, (n) => sea.fetch(`/api/ais/tracks?limit=${n}`)],
  ['tracks as GeoJSON', 50_000, 400, (n) => sea.fetch(`/api/ais/tracks?format=geojson&limit=${n}`)],
  ["characters of a receiver's name", 256, 400, (n) => nmea('$GPGGA\n', `?source=${'r'.repeat(n)}`)],
  ['bytes of NMEA', 16 * MB, 413, (n) => nmea(Buffer.alloc(n, `${' '.repeat(999)}\n`))],
  ['messages on a page', 10_000, 400, (n) => sea.fetch(`${TRACK}/messages?limit=${n}`)],
  ['positions in a path', 100_000, 400, (n) => sea.fetch(`${TRACK}/path?limit=${n}`)],
  ['bytes in an execution', MB, 413, (n) => execute({}, n)],
  ["characters in an event's text", 200, 400, (n) => send([{ ...EVENT, sourceRowId: 'x'.repeat(n) }])],
  ['bytes of events', 32 * MB, 413, (n) => send([EVENT], n)],
  ['levels of JSON', 32, 400, (n) => send([{ ...EVENT, attributes: nested(n - 3) }])],
  ['events in a request', 50_000, 400, (n) => send(Array(n).fill(EVENT))],
  [
    "characters of an event's attributes",
    8192,
    400,
    (n) => send([{ ...EVENT, attributes: { a: 'x'.repeat(n - 8) } }]),
  ],
  [
    'days in a period',
    4000,
    400,
    (n) => execute({ occurredTo: new Date(Date.parse(MAY.occurredFrom) + n * 86_400_000) }),
  ],
  ['drivers in a selection', 20_000, 400, (n) => execute({ driverKeys: Array(n).fill(DRIVER) })],
  [
    'sources in a selection',
    100,
    400,
    (n) => execute({ sourceInputs: Array(n).fill({ sourceFamily: 'TACHOGRAPH_DB' }) }),
  ],
  ['unpacked bytes in an upload', 2 * MB, 413, (n) => upload({ padding: new Uint8Array(n - CARD.length) })],
  ['files in an upload', 10_000, 413, (n) => upload(Array(n - 1).fill(new Uint8Array(1)))],
])('takes as many %s as %d, and answers one more with %d', async (_what, limit, refusal, ask) => {
  const over = await ask(limit + 1);
  expect([over.status, await over.json()]).toMatchObject([refusal, { message: expect.anything() }]);

  const at = await ask(limit);
  expect(at.ok || (await at.text())).toBe(true);
});

it.each([
  ['limit of 16MB', () => nmea(Buffer.alloc(17 * MB))],
  ['limit of 1MB', () => execute({}, 2 * MB)],
  ['at most 2MB', () => upload({ a: new Uint8Array(3 * MB), b: new Uint8Array(1) })],
  ['Content-Type is text/csv', () => post(sea, '/api/ais/nmea', 'text/csv', 'x')],
])('names the cause of a refused body: %s', async (cause, ask) => {
  expect((await (await ask()).json()).message).toContain(cause);
});

it('serves 200 live streams, and answers one more with 503', async () => {
  const streams = await Promise.all(Array.from({ length: 200 }, () => sea.fetch('/api/ais/stream')));

  expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));
  expect((await sea.fetch('/api/ais/stream')).status).toBe(503);
  await Promise.all(streams.map(({ body }) => body.cancel()));
});
