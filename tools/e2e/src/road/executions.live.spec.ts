import { hashKey } from '@trimodal/config';
import { generateFleet } from '@trimodal/tachograph/generate';
import { useSandbox } from '@trimodal/testing/live';
import { parse } from 'csv-parse/sync';
import { anInterval, APP, DRIVER, EXECUTIONS, RoadClient, SLIM } from './client';
import { layoutOf } from './source-databases';

const HOUR = 3600;
const DAY = { occurredFrom: '2026-05-04T00:00:00Z', occurredTo: '2026-05-05T00:00:00Z' };
const at = (time, day = 4) =>
  new Date(Date.parse(`2026-05-01T${time}:00Z`) + (day - 1) * 86_400_000).toISOString();
const [MATE, LONER, ABSENT] = ['13:MATE', '13:LONER', '13:ABSENT'];
const [LORRY, VAN] = ['13:HHAB123', '13:VAN1'];
const SESSIONS = ['11111111-1111-1111-1111-111111111111', '22222222-2222-2222-2222-222222222222'];

const use = (driverKey, vehicleKey, from, to) =>
  anInterval('CARD_IN_VEHICLE', from, to, { eventDomain: 'VEHICLE_USAGE', driverKey, vehicleKey });
const position = (occurredAt) => ({
  provider: 'YELLOWFOX',
  sourceFamily: 'YELLOWFOX_DB',
  sourceKind: 'TELEMATICS',
  extractionCode: 'GPS',
  sourceRowId: occurredAt,
  eventDomain: 'POSITION',
  eventType: 'POSITION',
  lifecycle: 'SNAPSHOT',
  occurredAt,
  vehicleKey: LORRY,
  latitude: 53,
  longitude: -10,
  attributes: { telematicsId: 'box-7' },
});

describe('executions', () => {
  const keys = [
    { name: 'all', hash: hashKey('all'), scope: 'write', tenants: ['*'] },
    { name: 'reader', hash: hashKey('reader'), tenants: ['fleet'] },
    { name: 'rival', hash: hashKey('rival'), scope: 'write', tenants: ['rival'] },
  ];
  const sandbox = useSandbox({ auth: { keys } });
  let app;
  let hub;
  const client = (tenantKey, key = 'all') =>
    new RoadClient(app, tenantKey, { authorization: `Bearer ${key}` });
  const results = async (selection, rest?) =>
    (await hub.execute({ ...DAY, ...selection }, rest)).body.partitionResults;

  beforeAll(async () => {
    await sandbox.sql(layoutOf('postgresql', 'yellowfox'));
    const sources = [{ sourceFamily: 'YELLOWFOX_DB', url: sandbox.config.database.url }];
    app = await sandbox.start(APP, { road: { workers: 1, sources, maxPartitionEvents: 5000 } });
    hub = client('fleet');
    await hub.send([
      ...use(DRIVER, LORRY, at('06:00'), at('09:00')),
      ...anInterval('DRIVE', at('06:00'), at('08:00')),
      ...use(MATE, LORRY, at('12:00'), at('14:00')),
      ...anInterval('DRIVE', at('12:00'), at('13:00'), { driverKey: MATE, vehicleKey: LORRY }),
      ...anInterval('DRIVE', at('06:00'), at('10:00'), { driverKey: LONER, vehicleKey: VAN }),
      ...anInterval('WORK', at('06:00', 20), at('10:00', 20), { driverKey: ABSENT }),
      ...['07:00', '09:15', '09:16'].map((time) => position(at(time))),
    ]);
  });

  describe('the request of the manual', () => {
    const request = {
      processingPlanKey: 'driver-working-time-v1',
      sourceSelection: {
        tenantKey: 'default',
        driverKey: DRIVER,
        occurredFrom: '2026-05-01T00:00:00Z',
        occurredTo: '2026-05-31T23:59:59Z',
        expandVehicleEvents: true,
        sourceInputs: [
          { sourceFamily: 'TACHOGRAPH_FILE_SESSION', eventBackend: 'SOURCE_DB', sessionIds: SESSIONS },
          { sourceFamily: 'TACHOGRAPH_DB', eventBackend: 'EVENTHUB_DB' },
          { sourceFamily: 'YELLOWFOX_DB', eventBackend: 'SOURCE_DB' },
        ],
      },
      partitioning: {
        strategy: 'DRIVER',
        includeAllPartitions: true,
        attachVehicleEvidence: true,
        vehicleEvidencePaddingMinutes: 15,
        includeDebug: true,
      },
      parameters: { significantDrivingMinutes: 3, minimumRestPeriodMinutes: 720 },
    };
    const parts = async (changes) => {
      const { body } = await hub.call('POST', EXECUTIONS, { ...request, ...changes });
      const { metadata, moduleResults, result } = body.partitionResults[DRIVER];
      return {
        includeExecutionModuleResults: body.moduleResults !== undefined,
        includePartitionMetadata: metadata !== undefined,
        includePartitionModuleResults: moduleResults !== undefined,
        includeSupportEvidenceNormalization: 'supportEvidenceNormalization' in result,
        includePartitionDebug: 'partitionDebug' in result,
      };
    };
    const ALL = Object.fromEntries(Object.keys(SLIM).map((flag) => [flag, true]));

    beforeAll(async () => {
      const cards = [{ nation: 12, cardNumber: '1234567890123400' }];
      const { drivers, vehicles } = generateFleet({
        drivers: 1,
        from: '2026-04-20',
        to: '2026-06-01',
        cards,
      });
      await client('default').upload({ 'card.ddd': drivers[0].cardFile() }, `?sessionId=${SESSIONS[0]}`);
      await client('default').upload({ 'unit.ddd': vehicles[0].unitFile() }, `?sessionId=${SESSIONS[1]}`);
    });

    it('reports each module that the plan list names', async () => {
      const { status, body } = await hub.call('POST', EXECUTIONS, request);
      const [plan] = (await hub.get(`${EXECUTIONS}/plans`)).body.plans;

      expect(status).toBe(200);
      expect(body.warnings).toEqual([]);
      expect(Object.keys(body.moduleResults)).toEqual(plan.modules.map(({ moduleKey }) => moduleKey));
      expect(body.moduleResults['event-to-activity-intervals']).toMatchObject({
        engine: 'EPL',
        status: 'SUCCESS',
      });
      expect(body.partitionResults[DRIVER].result.days).toHaveLength(31);
    });

    it('leaves out what each flag says, and nothing else', async () => {
      for (const flag of Object.keys(SLIM)) {
        expect(await parts({ parameters: { [flag]: false } })).toEqual({ ...ALL, [flag]: false });
      }
      expect(await parts({ parameters: SLIM })).toEqual(SLIM);
      expect(await parts({ partitioning: { includeDebug: false } })).toEqual({
        ...ALL,
        includePartitionDebug: false,
      });
    });
  });

  it.each([
    ['everybody', {}, {}, [DRIVER, LONER, MATE]],
    ['everybody, the empty too', {}, { includeAllPartitions: true }, [DRIVER, ABSENT, LONER, MATE]],
    ['some drivers', { driverKey: LONER, driverKeys: [MATE, ABSENT] }, {}, [LONER, MATE]],
    ['a whole card number', { driverKey: `${DRIVER}01` }, {}, [DRIVER]],
    ['those who shared a vehicle', { driverKey: DRIVER }, { includeAllPartitions: true }, [DRIVER, MATE]],
    [
      'no more without expansion',
      { driverKey: DRIVER, expandVehicleEvents: false },
      { includeAllPartitions: true },
      [DRIVER],
    ],
    ["a vehicle's drivers, by its alias", { vehicleKeys: ['BOX 7'] }, {}, [DRIVER, MATE]],
    ['every vehicle', {}, { strategy: 'VEHICLE' }, [LORRY, VAN]],
    ["a driver's vehicles", { driverKey: LONER }, { strategy: 'VEHICLE' }, [VAN]],
    [
      'one family',
      { sourceFamilies: ['YELLOWFOX_DB'], eventBackend: 'EVENTHUB_DB' },
      { strategy: 'VEHICLE' },
      [LORRY],
    ],
  ])('selects %s', async (_name, selection, partitioning, expected) => {
    expect(Object.keys(await results(selection, { partitioning }))).toEqual(expected);
  });

  it('adds up by vehicle and over all', async () => {
    const driven = async (selection, strategy, key) =>
      (await results(selection, { partitioning: { strategy } }))[key].result.totals.driveSeconds / HOUR;

    expect(await driven({}, 'VEHICLE', LORRY)).toBe(3);
    expect(await driven({}, 'NONE', 'ALL')).toBe(7);
    expect(await driven({ driverKeys: [DRIVER, LONER] }, 'NONE', 'ALL')).toBe(6);
  });

  it("attaches a vehicle's events within the padding, where it is asked to", async () => {
    const attached = async (selection, partitioning) =>
      (await results({ driverKey: DRIVER, ...selection }, { partitioning }))[DRIVER].result.attachedEvents
        .length;

    expect(await attached({}, {})).toBe(2);
    expect(await attached({}, { vehicleEvidencePaddingMinutes: 0 })).toBe(1);
    expect(await attached({}, { attachVehicleEvidence: false })).toBe(0);
    expect(await attached({ expandVehicleEvents: false }, {})).toBe(0);
  });

  it('sees a three-week rest of single days whole, wherever the period cuts it', async () => {
    const resting = client('resting');
    const days = Array.from({ length: 21 }, (_, index) =>
      anInterval('BREAK_REST', at('00:00', index + 2), at('23:59', index + 2)),
    );
    await resting.send([
      ...anInterval('DRIVE', at('10:00', 1), at('12:00', 1)),
      ...days.flat(),
      ...anInterval('DRIVE', at('10:00', 23), at('12:00', 23)),
    ]);

    for (const day of [2, 12, 22]) {
      const { body } = await resting.execute({
        occurredFrom: at('06:00', day),
        occurredTo: at('07:00', day),
      });

      expect(body.partitionResults[DRIVER].result).toMatchObject({
        activityIntervals: [{ durationSeconds: HOUR, fullDurationSeconds: 21 * 24 * HOUR - 60 }],
        restCandidates: [{ fullDurationSeconds: (22 * 24 - 2) * HOUR }],
      });
    }
  });

  it('gives the same through the profile endpoint, and a warning for an empty scope', async () => {
    const profile = (scope) =>
      hub.call('POST', '/runtime-processing/event-processing', {
        profileKey: 'tachograph-driver-esper-v1',
        scope,
        parameters: SLIM,
      });

    const { body } = await profile({ tenantKey: 'fleet', ...DAY });

    expect(body).toEqual({
      executionId: expect.any(String),
      processingPlanKey: 'driver-working-time-v1',
      profileKey: 'tachograph-driver-esper-v1',
      warnings: [],
      partitionResults: await results({}, { parameters: SLIM }),
    });
    expect(await profile({})).toMatchObject({
      status: 200,
      body: { partitionResults: {}, warnings: [expect.stringContaining('empty')] },
    });
  });

  it("gives the plan's main table as CSV", async () => {
    const { headers, body } = await hub.execute(DAY, {}, { accept: 'text/csv, application/json;q=0.5' });

    expect(headers.get('content-type')).toBe('text/csv; charset=utf-8');
    expect(parse(body, { columns: true })).toMatchObject([
      { partitionKey: DRIVER, date: '2026-05-04', driveSeconds: '7200' },
      { partitionKey: LONER, driveSeconds: '14400' },
      { partitionKey: MATE, driveSeconds: '3600' },
    ]);
  });

  it('streams a large response whole', async () => {
    const { headers, body } = await hub.execute({ occurredFrom: '2017-01-01', occurredTo: '2027-01-01' });
    const many = await hub.execute(
      {
        occurredFrom: '2017-01-01',
        occurredTo: '2027-01-01',
        driverKeys: [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `1:${n}`),
      },
      { partitioning: { includeAllPartitions: true } },
    );

    expect(headers.has('content-length')).toBe(true);
    expect(body.partitionResults[DRIVER].result.days).toHaveLength(3652);
    expect(many.headers.get('transfer-encoding')).toBe('chunked');
    expect(Object.values(many.body.partitionResults).map(({ result }) => result.days.length)).toEqual(
      Array(9).fill(3652),
    );
  });

  it.each([
    [
      { occurredFrom: '4 May', driverKey: 'Smith', extra: 1 },
      { parameters: { timeZone: 'Mars' }, partitioning: { strategy: 'X' } },
      400,
      /extra.*(driverKey.*occurredFrom|occurredFrom.*driverKey).*partitioning.strategy.*parameters.timeZone/,
    ],
    [{ occurredTo: DAY.occurredFrom }, {}, 400, /sourceSelection.occurredTo must be later/],
    [{ occurredTo: '2126-01-01' }, {}, 400, /at most 4000 days/],
    [
      { sourceInputs: [{ sourceFamily: 'TOMTOM' }] },
      {},
      400,
      /sourceInputs.0.sourceFamily must be one of TACHOGRAPH_FILE_SESSION.*"TOMTOM"/,
    ],
    [{ sourceInputs: [[]], driverKeys: 'all' }, {}, 400, /driverKeys.*sourceInputs/],
    [{ driverKey: [DRIVER] }, {}, 400, /driverKey must be/],
    [
      { sourceFamilies: ['TACHOGRAPH_FILE_SESSION'], eventBackend: 'SOURCE_DB' },
      {},
      400,
      /sessionIds must name/,
    ],
    [
      { sourceInputs: [{ sourceFamily: 'TACHOGRAPH_DB' }], sourceFamilies: ['YELLOWFOX_DB'] },
      {},
      400,
      /sourceFamilies must not be given beside/,
    ],
    [
      {},
      { sourceSelection: undefined, processingPlanKey: undefined },
      400,
      /processingPlanKey.*sourceSelection/,
    ],
    [{}, { processingPlanKey: 'payroll' }, 404, /no plan payroll.*driver-working-time-v1/],
    [{ vehicleKeys: ['nothing'] }, {}, 404, /"nothing"/],
  ])('refuses %j with %j', async (selection, rest, status, message) => {
    const answer = await hub.execute({ ...DAY, ...selection }, rest);

    expect(answer.status).toBe(status);
    expect(String(answer.body.message)).toMatch(message);
  });

  it('refuses a partition that has too many events', async () => {
    const crowded = client('crowded');
    await crowded.send(
      Array.from({ length: 2501 }, (_, row) =>
        anInterval('WORK', at('06:00'), at('07:00'), { sourceRowId: `${row}` }),
      ).flat(),
    );

    expect(await crowded.execute(DAY)).toMatchObject({
      status: 422,
      body: { message: expect.stringContaining('road.maxPartitionEvents') },
    });
  });

  it('finds the places of a fleet that has more events than one partition may', async () => {
    const fleet = client('places');
    const vehicleKeys = ['13:A1', '13:A2', '13:A3'];
    const minutes = Array.from(
      { length: 2000 },
      (_, minute) => new Date(Date.parse(at('00:00')) + minute * 60_000),
    );
    await fleet.send(
      vehicleKeys.flatMap((vehicleKey) =>
        minutes.map((time) => ({ ...position(time.toISOString()), vehicleKey })),
      ),
    );
    const placesOf = async (selection) =>
      (await fleet.execute(selection, { processingPlanKey: 'telematics-poi-clustering-v1' })).body
        .partitionResults.ALL;

    expect(await placesOf(DAY)).toMatchObject({
      metadata: { strategy: 'NONE', eventCount: 6000 },
      result: { places: [{ visitCount: 3, vehicleCount: 3 }] },
    });
    expect((await placesOf({ ...DAY, vehicleKeys: vehicleKeys.slice(1) })).result.places).toMatchObject([
      { vehicleCount: 2 },
    ]);
  });

  it("lets a read key execute, and no key reach another tenant's data", async () => {
    const [reader, rival] = [client('fleet', 'reader'), client('fleet', 'rival')];
    const { body } = await reader.execute(DAY, {}, { prefer: 'respond-async' });
    const period = new URLSearchParams({ ...DAY, driverEntityId: SESSIONS[0] });

    expect((await reader.execute(DAY)).status).toBe(200);
    expect((await reader.send([])).status).toBe(403);
    expect((await reader.get('/tenants')).body).toEqual({ tenants: ['fleet'] });
    const refused = [
      rival.execute(DAY),
      rival.send([]),
      rival.upload({ 'a.ddd': 'x' }),
      rival.call('POST', '/imports', { tenantKey: 'fleet', sourceFamily: 'YELLOWFOX_DB', ...DAY }),
      rival.call('POST', '/runtime-processing/event-processing', {
        profileKey: 'driver-working-time-v1',
        scope: { tenantKey: 'fleet', ...DAY },
      }),
      rival.call('DELETE', `/drivers/${DRIVER}`),
      ...[
        'drivers',
        'vehicles',
        'sources',
        'tachograph-files',
        'tachograph-file-sessions',
        `esper-poc/tachograph/driver-card-activities?${period}`,
      ].map((path) => rival.get(`/${path}`)),
    ];
    expect(new Set((await Promise.all(refused)).map(({ status }) => status))).toEqual(new Set([403]));
    expect((await rival.get('/drivers?tenantKey=fleet')).status).toBe(400);
    expect((await client('rival', 'rival').get(`${EXECUTIONS}/${body.executionId}`)).status).toBe(404);
  });
});
