import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { anInterval, APP, DRIVER, RoadClient } from './client';

const HOUR = 3600;
const DAY = { occurredFrom: '2026-05-04T00:00:00Z', occurredTo: '2026-05-05T00:00:00Z' };
const at = (time, day = '04') => `2026-05-${day}T${time}:00Z`;

describe('events that are sent to the hub', () => {
  const sandbox = useSandbox({ road: { workers: 1 } });
  let app;
  let tenants = 0;
  let hub;
  beforeAll(async () => {
    app = await sandbox.start(APP);
  });
  beforeEach(() => {
    hub = new RoadClient(app, `tenant${++tenants}`);
  });
  const driveSeconds = async () =>
    (await hub.execute(DAY)).body.partitionResults[DRIVER]?.result.totals.driveSeconds;
  const produce = (...values) =>
    sandbox.kafka.send(
      values.map((value) => ({
        topic: sandbox.config.topics.runtimeEvents.name,
        key: 'one',
        value: typeof value === 'string' ? value : JSON.stringify({ tenantKey: hub.tenantKey, ...value }),
      })),
    );

  it('keeps the higher revision, else the later version, whichever end comes first', async () => {
    const [start, end] = anInterval('DRIVE', at('06:00'), at('08:00'));

    await hub.send([end]);
    await hub.send([start, start]);
    await hub.send([start, end]);
    expect(await driveSeconds()).toBe(2 * HOUR);
    await hub.send([{ ...end, occurredAt: at('09:00') }]);
    expect(await driveSeconds()).toBe(3 * HOUR);
    await hub.send([
      { ...end, occurredAt: at('07:00'), revision: 2 },
      { ...end, revision: 1 },
    ]);
    await hub.send([end]);
    expect(await driveSeconds()).toBe(HOUR);
  });

  it('stores none of a request that has a bad event, and names each field', async () => {
    const [start, end] = anInterval('DRIVE', at('06:00'), at('08:00'));

    const { status, body } = await hub.send([
      start,
      end,
      { ...start, occurredAt: '2026-02-30T06:00:00Z', colour: 1 },
      7,
    ]);

    expect(status).toBe(400);
    expect(body.message.map((text) => text.split(' ')[0])).toEqual([
      'events.2.occurredAt',
      'events.2.colour',
      'events.3',
    ]);
    expect((await hub.get('/drivers')).body).toEqual({ drivers: [] });
    expect((await hub.call('POST', '/events', { events: 'all' })).body.message.join()).toMatch(
      /tenantKey.*events|events.*tenantKey/,
    );
  });

  it('keeps odd text as it came', async () => {
    const fields = { sourceRowId: `a'"\\,{b} ü😀`, attributes: { note: 'two\nlines\t\\N' } };
    await hub.send(anInterval('DRIVE', at('06:00'), at('08:00'), fields));
    const [{ driverEntityId }] = (await hub.get('/drivers')).body.drivers;

    const { body } = await hub.get(
      `/esper-poc/tachograph/driver-card-activities?${new URLSearchParams({ driverEntityId, ...DAY })}`,
    );

    expect(body.raw).toMatchObject([fields, fields]);
  });

  it('takes many requests for the same drivers at once', async () => {
    const drivers = Array.from({ length: 30 }, (_, index) => `12:${index}`);
    const events = drivers.flatMap((driverKey) =>
      anInterval('DRIVE', at('06:00'), at('08:00'), { driverKey }),
    );

    const answers = await Promise.all(
      [events, events.toReversed(), events, events.toReversed()].map((some) => hub.send(some)),
    );

    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(Object.keys((await hub.execute(DAY)).body.partitionResults)).toEqual(drivers.sort());
  });

  it('takes a request of several megabytes', async () => {
    const rows = Array.from({ length: 4000 }, (_, row) =>
      anInterval('DRIVE', at('06:00'), at('08:00'), { sourceRowId: `${row}` }),
    );

    expect((await hub.send(rows.flat())).body).toEqual({ accepted: 8000 });
    expect(await driveSeconds()).toBe(2 * HOUR);
  });

  it('reads the topic, and keeps what it cannot use with the reason, until its driver is erased', async () => {
    const [start, end] = anInterval('DRIVE', at('06:00'), at('08:00'));

    await produce(
      start,
      'not JSON',
      { ...start, eventType: 'SLEEP' },
      { ...start, sourceRowId: '\0' },
      end,
      end,
    );

    await eventually(async () => expect(await driveSeconds()).toBe(2 * HOUR));
    expect(await sandbox.sql('SELECT reason FROM road.rejected_records ORDER BY 1')).toEqual([
      { reason: expect.stringMatching(/^eventType must be one of/) },
      { reason: expect.stringMatching(/^sourceRowId must be/) },
      { reason: 'the value must be a JSON object' },
    ]);
    await hub.call('DELETE', `/drivers/${DRIVER}`);
    expect(await sandbox.sql('SELECT reason FROM road.rejected_records')).toEqual([
      { reason: 'the value must be a JSON object' },
    ]);
  });

  describe("a driver's card activities", () => {
    const read = async (more = {}) => {
      const [{ driverEntityId }] = (await hub.get(`/drivers?driverKey=${DRIVER}`)).body.drivers;
      return hub.get(
        `/esper-poc/tachograph/driver-card-activities?${new URLSearchParams({ driverEntityId, ...DAY, ...more })}`,
      );
    };
    beforeEach(() =>
      hub.send([
        ...anInterval('WORK', at('18:00', '03'), at('19:00', '03')),
        ...anInterval('BREAK_REST', at('19:00', '03'), at('03:00')),
        ...anInterval('DRIVE', at('03:00'), at('03:03')),
        ...anInterval('BREAK_REST', at('03:03'), at('10:03')),
        ...anInterval('DRIVE', at('10:03'), at('11:00')),
        ...anInterval('DRIVE', at('11:01'), at('12:00')),
        ...anInterval('WORK', at('12:00'), at('13:00'), { sourceKind: 'VEHICLE_UNIT' }),
      ]),
    );

    it('holds to each threshold, and to the full length of a rest across the edge', async () => {
      const { body } = await read();

      expect(body.raw).toHaveLength(12);
      expect(new Set(body.raw.map(({ eventId }) => eventId)).size).toBe(12);
      expect(body.raw[0].driverEntityId).toBe(body.driverEntityId);
      expect(body.operatingTimePeriods).toMatchObject([
        {
          sequenceNumber: 1,
          startedAt: at('03:00'),
          endedAt: at('12:00'),
          restBefore: { durationSeconds: 8 * HOUR },
        },
      ]);
      expect(body.drivingTimeInterruptionEvaluation).toEqual({
        departureAt: at('10:03'),
        arrivalAt: at('12:00'),
        interruptions: [],
      });
      expect(body.workResultPerDriver).toMatchObject({ driveSeconds: 2 * HOUR, workSeconds: 0 });
    });

    it('takes its parameters from the query', async () => {
      const { body } = await read({
        guardHours: 0,
        mergeGapSeconds: 59,
        significantDrivingMinutes: 2.5,
        operatingPeriodSplitRestHours: 6,
      });

      expect(body.raw).toHaveLength(10);
      expect(body.operatingTimePeriods).toHaveLength(2);
      expect(body.drivingTimeInterruptionEvaluation.interruptions).toHaveLength(2);
      expect((await read({ guardHours: 'many', occurredTo: 'soon' })).body.message).toHaveLength(2);
      expect((await read({ driverEntityId: '11111111-1111-1111-1111-111111111111' })).status).toBe(404);
    });
  });
});
