import type { TrainEvent } from '@trimodal/events';
import { eventually } from '@trimodal/testing';
import { type FaultProxy, type RunningApp, useSandbox } from '@trimodal/testing/live';
import { call } from './calls';

// The short timeout keeps the suite quick. Whatever must succeed is retried, as a caller would.
const box = useSandbox({ rail: { answerTimeout: '700ms' }, kafka: { sessionTimeout: '6s' } });
const topic = box.config.topics.trainEvents.name;
let gateway: RunningApp;
let kafka: FaultProxy;
let database: FaultProxy;

beforeAll(async () => {
  const links = await Promise.all([box.proxy('kafka'), box.proxy('database')]);
  [kafka, database] = links.map(({ proxy }) => proxy);
  database.cut();
  gateway = await box.start('train-soap-gateway', { ...links[0].settings, ...links[1].settings });
});

const notify = (stationCode, time) =>
  call(gateway, 'NotifyArrival', {
    trainNumber: 'T',
    stationCode,
    actualTime: `2024-09-30T${time}:00Z`,
    messageId: 'm',
  });
const status = () => call(gateway, 'GetTrainStatus', { trainNumber: 'T' });
const succeeded = (request) =>
  eventually(async () => {
    const reply = await request();
    expect(reply).toMatchObject({ httpStatus: 200 });
    return reply.fields;
  });

function expectServerFault({ httpStatus, fields }) {
  expect({ httpStatus, ...fields }).toEqual({
    httpStatus: 500,
    faultcode: 'soap:Server',
    code: 'UNAVAILABLE',
    faultstring: expect.stringMatching(/^The service is unavailable[\w ,.]+ Trace id: [0-9a-f]{32}$/),
    message: fields.faultstring,
  });
  return eventually(() =>
    expect(gateway.logs).toContainEqual(expect.objectContaining({ trace_id: fields.message.slice(-32) })),
  );
}

it('starts and confirms notifications while PostgreSQL is down, and shows them when it is back', async () => {
  await succeeded(() => notify('A', '10:00'));
  await expectServerFault(await status());
  expect((await gateway.fetch('/api/trains')).status).toBe(503);

  database.restore();

  expect(await succeeded(status)).toMatchObject({ stationCode: 'A' });
});

it('confirms notifications, and gives no stale status, while PostgreSQL hangs', async () => {
  database.silence();
  await succeeded(() => notify('B', '11:00'));
  await expectServerFault(await status());

  database.restore();

  expect(await succeeded(status)).toMatchObject({ stationCode: 'B' });
});

it.each([
  ['cut', '12:00'],
  ['silence', '13:00'],
])('confirms nothing while Kafka is away (%s), and recovers', async (outage, time) => {
  kafka[outage]();
  await expectServerFault(await notify(outage, time));
  await expectServerFault(await status());

  kafka.restore();

  const { confirmationId } = await succeeded(() => notify(outage, time));
  expect(await box.values<TrainEvent>(topic)).toContainEqual(
    expect.objectContaining({ eventId: confirmationId }),
  );
  expect(await succeeded(status)).toMatchObject({ stationCode: outage });
});

it('rebuilds the projection from the topic after its schema is dropped', async () => {
  await gateway.stop();
  await box.sql('DROP SCHEMA rail CASCADE');

  gateway = await box.start('train-soap-gateway');

  expect(await succeeded(status)).toMatchObject({ stationCode: 'silence' });
});
