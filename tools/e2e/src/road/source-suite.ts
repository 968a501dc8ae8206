/* eslint-disable @typescript-eslint/no-unsafe-member-access, @typescript-eslint/no-unsafe-assignment, @typescript-eslint/no-unsafe-return, @typescript-eslint/no-unsafe-argument, @typescript-eslint/no-unsafe-call, @typescript-eslint/explicit-function-return-type -- these are tests, which two suites share */
import { eventually } from '../kit/eventually';
import type { Sandbox } from '../kit/sandbox';
import { anInterval, APP, DRIVER, RoadClient, succeeded } from './client';
import { bothFamilies, insert, layoutOf, type SourceServer } from './source-databases';

const HOUR = 3600;
const LORRY = '13:HHAB123';
const CARD = '1234567890123400';
const DAY = { occurredFrom: '2026-05-04', occurredTo: '2026-05-05' };
const at = (time: string, day = '05-04') => `2026-${day}T${time}:00Z`;
const direct = (...sourceFamilies: string[]) => ({ ...DAY, sourceFamilies, eventBackend: 'SOURCE_DB' });

const ENDLESS = { postgresql: '(SELECT pg_sleep(1000)) IS NOT NULL', mysql: '(SELECT SLEEP(1000)) = 0' };

const activity = (row_id: string, event_type: string, started_at: string, ended_at: string | null) => ({
  row_id,
  event_type,
  started_at,
  ended_at,
  driver_key: DRIVER,
  vehicle_key: LORRY,
  card_slot: 'DRIVER',
  crew: false,
});

const booking = (booked_at: string, eventtype: number, state: number, card_number: string | null = CARD) => ({
  eventid: `${booked_at} ${eventtype}.`,
  booked_at,
  vehicle: 'HH-AB 123',
  card_number,
  eventtype,
  state,
  ignition: 1,
  lat: 53.5,
  lon: 10,
});

/** What must hold on every kind of server that a source database can be on. */
export function testSourceDatabases(sandbox: Sandbox, start: () => Promise<SourceServer>): void {
  let server: SourceServer;
  let hub: RoadClient;
  const totals = async (selection: object, key = DRIVER) =>
    succeeded(await hub.execute(selection)).body.partitionResults[key]?.result.totals;
  const importDay = (sourceFamily: string, period = DAY) =>
    hub.call('POST', '/imports', { tenantKey: hub.tenantKey, sourceFamily, ...period });

  beforeAll(async () => {
    server = await start();
    for (const family of ['tachograph', 'yellowfox'] as const)
      await server.query(layoutOf(server.dialect, family));
    const { url } = server;
    const sources = [
      ...bothFamilies('default', url),
      ...bothFamilies('broken', url, { query: 'SELECT * FROM no_such_table' }),
      ...bothFamilies('slow', url, {
        query: `SELECT * FROM yellowfox_records WHERE ${ENDLESS[server.dialect]}`,
        timeout: '1s',
      }),
      ...bothFamilies('recoded', url, {
        query: 'SELECT * FROM yellowfox_records WHERE event_type IS NOT NULL -- bookings alone',
        yellowFox: { nation: 21, activityStates: { 0: 'BREAK_REST', 3: 'WORK' } },
      }),
    ];
    // Times must not depend on the zone of the hub's machine.
    const app = await sandbox.start(APP, { road: { workers: 1, sources } }, { env: { TZ: 'America/Lima' } });
    hub = new RoadClient(app, 'default');
  });

  beforeEach(async () => {
    await sandbox.sql('TRUNCATE road.records, road.subjects');
    for (const table of ['tachograph_records', 'yellowfox_d8_bookings', 'yellowfox_positions']) {
      await server.query(`DELETE FROM ${table}`);
    }
    await server.query(
      insert('tachograph_records', [
        activity('rest', 'BREAK_REST', at('00:00', '04-10'), at('06:00')),
        activity('drive', 'DRIVE', at('06:00'), at('08:00')),
        activity('open', 'WORK', at('08:00'), null),
      ]),
    );
    await server.query(
      insert('yellowfox_d8_bookings', [
        booking(at('05:50'), 0, 1),
        booking(at('07:00'), 2, 3),
        booking(at('10:00'), 2, 0),
        booking(at('11:00'), 0, 0, null),
      ]),
    );
    const fix = { vehicle: 'HH-AB 123', lat: 53.6, lon: 10.1, speed: 80, ign: 1, km: 1000 };
    await server.query(
      insert(
        'yellowfox_positions',
        ['09:00', '11:10', '15:00'].map((time) => ({ ...fix, utcdate: at(time) })),
      ),
    );
  });

  it('reads a tachograph database, with a long rest whole and the open activity uncounted', async () => {
    const { body } = await hub.execute(direct('TACHOGRAPH_DB'));

    expect(body.warnings).toEqual([]);
    expect(body.partitionResults[DRIVER].result).toMatchObject({
      totals: { breakRestSeconds: 6 * HOUR, driveSeconds: 2 * HOUR, unknownSeconds: 16 * HOUR },
      activityIntervals: [
        { fullDurationSeconds: (24 * 24 + 6) * HOUR },
        { startedAt: at('06:00'), vehicleKey: LORRY },
      ],
    });
  });

  it('lets telematics fill only the gaps, finds its driver by card number, and attaches its positions', async () => {
    const { body } = await hub.execute(direct('TACHOGRAPH_DB', 'YELLOWFOX_DB'));

    expect(body.warnings).toEqual([]);
    expect(Object.keys(body.partitionResults)).toEqual([DRIVER]);
    const { result } = body.partitionResults[DRIVER];
    expect(result.totals).toMatchObject({ driveSeconds: 4 * HOUR, breakRestSeconds: 7 * HOUR });
    expect(result.supportEvidence).toContainEqual(
      expect.objectContaining({ occurredAt: at('09:00'), speedKmh: 80, ignitionOn: true }),
    );
    expect(result.partitionDebug.vehicleEvidenceDecisions.slice(-2)).toMatchObject([
      { occurredAt: at('11:10'), reason: 'WITHIN_PADDING' },
      { occurredAt: at('15:00'), reason: 'OUTSIDE_VEHICLE_USAGE' },
    ]);
  });

  it("takes a source's own nation, query and code tables, and reports what it had to guess", async () => {
    const { body } = await new RoadClient(hub.app, 'recoded').execute(direct('YELLOWFOX_DB'));

    expect(body.partitionResults['21:12345678901234'].result.totals).toMatchObject({ workSeconds: 3 * HOUR });
    expect(body.warnings).toEqual([expect.stringContaining('taken to be 21:12345678901234')]);
  });

  it('ends telematics work after a silence, but not a rest, and reports unknown codes', async () => {
    await server.query(
      insert('yellowfox_d8_bookings', [
        booking(at('01:00', '05-06'), 2, 2),
        booking(at('20:00', '05-06'), 2, 0),
        booking(at('04:00', '05-20'), 2, 7),
      ]),
    );

    const { body } = await hub.execute({
      ...direct('TACHOGRAPH_DB', 'YELLOWFOX_DB'),
      occurredFrom: '2026-05-06',
      occurredTo: '2026-05-07',
    });

    expect(body.partitionResults[DRIVER].result.totals).toMatchObject({
      workSeconds: 5 * HOUR,
      breakRestSeconds: 4 * HOUR,
      unknownSeconds: 15 * HOUR,
    });
    expect(body.warnings).toContain('YELLOWFOX_DB: event_type 2 with state 7 is in no code table');
  });

  it('names the rows that it cannot use', async () => {
    await server.query(
      insert('tachograph_records', [
        activity('odd', 'SLEEP', at('12:00'), at('13:00')),
        { ...activity('whole number', 'WORK', at('13:00'), at('14:00')), driver_key: `12:${CARD}` },
      ]),
    );

    expect((await hub.execute(direct('TACHOGRAPH_DB'))).body.warnings).toEqual([
      expect.stringContaining(`"12:${CARD}" must be spelled ${DRIVER}`),
      expect.stringMatching(/row odd is left out: eventType must be one of/),
    ]);
  });

  it('imports both families, after which the hub gives what the sources give', async () => {
    for (const family of ['TACHOGRAPH_DB', 'YELLOWFOX_DB']) succeeded(await importDay(family));

    const [copy, original] = [
      await hub.execute(DAY),
      await hub.execute(direct('TACHOGRAPH_DB', 'YELLOWFOX_DB')),
    ];

    expect(copy.body.partitionResults).toEqual(original.body.partitionResults);
    expect((await hub.get('/sources')).body.sources).toContainEqual({
      sourceFamily: 'YELLOWFOX_DB',
      eventBackends: ['SOURCE_DB', 'EVENTHUB_DB'],
    });
  });

  it('replaces the copy of a period, deletions included, and leaves the rest alone', async () => {
    const later = { occurredFrom: '2026-05-10', occurredTo: '2026-05-11' };
    await server.query(
      insert('tachograph_records', [activity('later', 'DRIVE', at('06:00', '05-10'), at('07:00', '05-10'))]),
    );
    await importDay('TACHOGRAPH_DB', { ...DAY, occurredTo: later.occurredTo });
    await hub.send(anInterval('AVAILABILITY', at('20:00'), at('21:00')));
    await server.query("DELETE FROM tachograph_records WHERE row_id IN ('drive', 'later')");
    await server.query(
      "UPDATE tachograph_records SET ended_at = '2026-05-04 09:00:00' WHERE row_id = 'open'",
    );

    expect((await importDay('TACHOGRAPH_DB')).body).toEqual({
      importedEvents: 4,
      deletedEvents: 2,
      warnings: [],
    });

    expect(await totals(DAY)).toMatchObject({
      driveSeconds: 0,
      workSeconds: HOUR,
      availabilitySeconds: HOUR,
    });
    expect(await totals(later)).toMatchObject({ driveSeconds: HOUR });
  });

  it('fails a request whose database fails, and only warns of one that is not configured', async () => {
    const [broken, stranger] = ['broken', 'stranger'].map((tenantKey) => new RoadClient(hub.app, tenantKey));
    const sourceInputs = [
      { sourceFamily: 'TACHOGRAPH_DB', eventBackend: 'EVENTHUB_DB' },
      { sourceFamily: 'YELLOWFOX_DB', eventBackend: 'SOURCE_DB' },
    ];

    expect(await broken.execute({ ...DAY, driverKey: DRIVER, sourceInputs })).toMatchObject({
      status: 502,
      body: { message: expect.stringContaining('The YELLOWFOX_DB database of the tenant "broken"') },
    });
    expect((await hub.app.logged('A source failed')).cause).toContain('no_such_table');
    expect(
      (await broken.call('POST', '/imports', { tenantKey: 'broken', sourceFamily: 'TACHOGRAPH_DB', ...DAY }))
        .status,
    ).toBe(502);
    expect(await stranger.execute({ ...DAY, sourceInputs })).toMatchObject({
      status: 200,
      body: {
        partitionResults: {},
        warnings: [expect.stringContaining('No YELLOWFOX_DB database is configured')],
      },
    });
    expect((await stranger.execute(direct('YELLOWFOX_DB'))).status).toBe(404);
  });

  it('gives up a query that outlasts its timeout', async () => {
    const slow = new RoadClient(hub.app, 'slow');

    expect((await slow.execute(direct('YELLOWFOX_DB'))).status).toBe(502);
    await eventually(() =>
      expect(hub.app.logs).toContainEqual(
        expect.objectContaining({
          problem: expect.stringContaining('"slow"'),
          cause: expect.stringMatching(/statement.time/),
        }),
      ),
    );
  });
}
