import { readdirSync, readFileSync } from 'node:fs';
import { generateFleet } from '@trimodal/tachograph/generate';
import { describeWithSharedData, sharedData } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { zipSync } from 'fflate';
import { renamedCard } from '../tacho/renamed-card';
import { APP, RoadClient } from './client';
import { trueDriveSeconds } from './truth';

const SESSIONS = '/tachograph-file-sessions';
const MAY = { occurredFrom: '2026-05-01T00:00:00Z', occurredTo: '2026-06-01T00:00:00Z' };
const fleet = generateFleet({ drivers: 2, from: '2026-04-01', to: '2026-06-08' });
const [first, second] = fleet.drivers;
const card = first.cardFile();
const units = Object.fromEntries(fleet.vehicles.map((one, index) => [`unit${index}.ddd`, one.unitFile()]));

describe('tachograph files', () => {
  const sandbox = useSandbox({ road: { workers: 1, maxUploadSize: '4MB' } });
  let app;
  let tenants = 0;
  let hub;
  beforeAll(async () => {
    app = await sandbox.start(APP);
  });
  beforeEach(() => {
    hub = new RoadClient(app, `tenant${++tenants}`);
  });

  it('gives the same result from a session and from its import, and counts no time twice', async () => {
    const april = first.cardFile({ to: '2026-05-12T10:00:00Z' });
    const sessionId = await hub.import({ 'april.ddd': april, 'may.ddd': card, ...units });

    const direct = (await hub.execute({ ...MAY, sessionIds: [sessionId] })).body;
    const imported = (await hub.execute(MAY)).body;

    expect(Object.keys(direct.partitionResults)).toEqual([first.driverKey, second.driverKey]);
    for (const driver of fleet.drivers) {
      const { result } = direct.partitionResults[driver.driverKey];
      expect(result.totals.driveSeconds).toBe(trueDriveSeconds(driver, MAY));
      expect(imported.partitionResults[driver.driverKey].result).toEqual({
        ...result,
        partitionDebug: expect.any(Object),
      });
    }
    expect(direct.partitionResults[first.driverKey].result.partitionDebug.suppressedIntervals).toContainEqual(
      expect.objectContaining({ reason: 'BETTER_SOURCE_KIND' }),
    );
  });

  it('imports with the upload only where that is asked for', async () => {
    const driversInMay = async () => Object.keys((await hub.execute(MAY)).body.partitionResults);

    expect((await hub.upload({ 'card.ddd': card }, '?import=yes')).status).toBe(400);
    expect((await hub.upload({ 'card.ddd': card }, '?import=false')).body.imported).toBe(false);
    expect(await driversInMay()).toEqual([]);

    expect((await hub.upload({ 'card.ddd': card }, '?import=true')).body.imported).toBe(true);
    expect(await driversInMay()).toEqual([first.driverKey]);
  });

  it("takes a driver's name from the card, and else from a vehicle unit", async () => {
    await hub.import({ 'card.ddd': renamedCard(first, 'Renamed'), ...units });

    expect((await hub.get('/drivers')).body.drivers.map(({ name }) => name)).toEqual([
      'Renamed',
      'Demo Driver 02',
    ]);
  });

  it('unpacks archives, recognises a file that it holds, and names what is no download', async () => {
    await hub.upload({ 'card.ddd': card });
    const zip = zipSync({
      'May/Müller.DDD': card,
      '__MACOSX/May/._x': Buffer.from('x'),
      'May/notes.txt': Buffer.from('hello'),
    });

    const { status, body } = await hub.upload({
      'all.zip': zip,
      'broken.zip': 'PK and no more',
      'empty.ddd': '',
    });

    expect(status).toBe(201);
    expect(body.files).toMatchObject([
      { fileName: 'Müller.DDD', alreadyHeld: true, kind: 'card', sizeBytes: card.length },
    ]);
    expect(body.drivers).toMatchObject([{ driverKey: first.driverKey, name: 'Demo Driver 01' }]);
    expect(body.refusedFiles.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/^notes.txt is not a tachograph download/),
      expect.stringMatching(/^broken.zip could not be unpacked/),
      expect.stringMatching(/^empty.ddd is empty/),
    ]);
    expect((await hub.get(`${SESSIONS}/${body.sessionId}`)).body).toEqual(body);
    const raw = await hub.call('POST', SESSIONS, zip, { 'content-type': 'application/zip' });
    expect(raw.body.files).toEqual(body.files);
  });

  it('names a download of over 8 MB, loose or packed, and keeps the others', async () => {
    const roomy = new RoadClient(
      await sandbox.start(APP, { road: { maxUploadSize: '20MB' } }),
      hub.tenantKey,
    );
    const huge = Buffer.concat([card], 8 * 1024 ** 2 + 1);

    const { body } = await roomy.upload({
      'loose.ddd': huge,
      'all.zip': zipSync({ 'packed.ddd': huge, 'card.ddd': card }),
    });

    expect(body.files).toMatchObject([{ fileName: 'card.ddd' }]);
    expect(body.refusedFiles.map(({ reason }) => reason)).toEqual([
      'loose.ddd is not a tachograph download: it is over 8 MB',
      'packed.ddd could not be unpacked: it is larger than any tachograph download',
    ]);
    await roomy.app.stop();
  });

  it('keeps nothing of an upload that it refuses', async () => {
    const bomb = zipSync({ 'a.ddd': card, 'b.ddd': new Uint8Array(5e6) });

    expect(await hub.upload({ 'notes.txt': 'hello' })).toMatchObject({
      status: 400,
      body: {
        message: [expect.stringMatching(/^notes.txt is not/)],
        refusedFiles: [{ fileName: 'notes.txt' }],
      },
    });
    expect(await hub.upload({ 'bomb.zip': bomb })).toMatchObject({
      status: 413,
      body: { message: expect.stringContaining('4MB') },
    });
    expect((await hub.upload({})).status).toBe(400);
    expect((await hub.call('POST', SESSIONS)).status).toBe(415);
    expect((await hub.get(SESSIONS)).body).toEqual({ sessions: [] });
    expect((await hub.get('/tachograph-files')).body).toEqual({ files: [] });
  });

  it('reads a damaged file as far as it goes, and tells the offset', async () => {
    const { body } = await hub.upload({ 'cut.ddd': card.subarray(0, card.length - 3000) });

    expect(body.files[0].warnings).toContainEqual(expect.stringMatching(/offset \d+/));
    const { partitionResults } = (await hub.execute({ ...MAY, sessionIds: [body.sessionId] })).body;
    expect(partitionResults[first.driverKey].result.totals.driveSeconds).toBe(trueDriveSeconds(first, MAY));
  });

  it('gives a session the id that is asked for, once', async () => {
    const id = '11111111-1111-1111-1111-111111111111';

    expect((await hub.upload({ 'card.ddd': card }, `?sessionId=${id}`)).body.sessionId).toBe(id);
    expect((await hub.upload(units, `?sessionId=${id}`)).status).toBe(409);
    expect((await hub.get('/tachograph-files')).body.files).toHaveLength(1);
    expect(await hub.execute({ ...MAY, sessionIds: [id.replaceAll('1', '2')] })).toMatchObject({
      status: 404,
      body: { message: expect.stringMatching(/no file session 22222222.*Its sessions: 11111111/) },
    });
    expect((await hub.execute({ ...MAY, sessionIds: [id], eventBackend: 'EVENTHUB_DB' })).status).toBe(409);
    expect((await new RoadClient(app, 'another').get(`${SESSIONS}/${id}`)).status).toBe(404);
  });

  it("deletes a session's files with it, unless they were imported", async () => {
    const imported = await hub.import({ 'card.ddd': card });
    const { sessionId } = (await hub.upload({ 'again.ddd': card, ...units })).body;

    for (const id of [imported, sessionId])
      expect((await hub.call('DELETE', `${SESSIONS}/${id}`)).status).toBe(204);

    expect((await hub.call('DELETE', `${SESSIONS}/${sessionId}`)).status).toBe(404);
    expect((await hub.get('/tachograph-files')).body.files).toMatchObject([
      { fileName: 'card.ddd', imported: true },
    ]);
    expect(Object.keys((await hub.execute(MAY)).body.partitionResults)).toEqual([first.driverKey]);
  });

  it('shows downloads due and gaps, and hands the originals back byte for byte', async () => {
    const april = first.cardFile({ to: '2026-04-15T00:00:00Z' });
    const [lorry] = fleet.vehicles;
    await hub.import({
      'Łukasz, April.ddd': april,
      'may.ddd': first.cardFile({ from: '2026-05-04' }),
      'unit-1.ddd': lorry.unitFile({ to: '2026-04-20T00:00:00Z' }),
      'unit-2.ddd': lorry.unitFile({ from: '2026-04-20', to: '2026-05-01T00:00:00Z' }),
      'unit-3.ddd': lorry.unitFile({ from: '2026-05-11' }),
    });

    const [driver] = (await hub.get(`/drivers?driverKey=${first.driverKey}`)).body.drivers;
    expect(driver).toMatchObject({
      name: 'Demo Driver 01',
      cardExpiresAt: expect.stringMatching(/^2030-/),
      downloadCount: 2,
      lastActivityAt: expect.stringMatching(/^2026-06-0/),
      gaps: [{ from: expect.stringMatching(/^2026-04-14/), to: '2026-05-04T00:00:00Z' }],
    });
    expect(Date.parse(driver.nextDownloadDueAt) - Date.parse(driver.lastDownloadAt)).toBe(28 * 86_400_000);
    expect((await hub.get(`/vehicles?vehicleKey=${lorry.vin}`)).body.vehicles).toMatchObject([
      {
        vehicleKey: lorry.vehicleKey,
        lastDownloadAt: '2026-06-08T00:00:00Z',
        nextDownloadDueAt: '2026-09-06T00:00:00Z',
        gaps: [{ from: '2026-05-01T00:00:00Z', to: '2026-05-11T00:00:00Z' }],
      },
    ]);

    const { files } = (
      await hub.get(`/tachograph-files?driverKey=${first.driverKey}&kind=card&occurredTo=2026-05-01`)
    ).body;
    expect(files).toHaveLength(1);
    const original = await hub.get(`/tachograph-files/${files[0].fileId}`);
    expect(original.body.equals(april)).toBe(true);
    expect(original.headers.get('content-disposition')).toContain("filename*=UTF-8''%C5%81ukasz");
    const ofLorry = (
      await hub.get(`/tachograph-files?vehicleKey=${lorry.vehicleKey}&kind=vu&occurredFrom=2026-04-25`)
    ).body;
    expect(ofLorry.files.map(({ fileName }) => fileName)).toEqual(['unit-3.ddd', 'unit-2.ddd']);
  });

  it('erases a driver from every table, and reads the vehicle units without them', async () => {
    const sessionId = await hub.import({ 'card.ddd': card, ...units });
    await hub.execute(MAY, {}, { prefer: 'respond-async' });

    expect((await hub.call('DELETE', `/drivers/${first.driverKey}`)).body).toMatchObject({
      deletedFiles: 1,
      deletedExecutions: 1,
      keptUnitFiles: 2,
    });

    for (const selection of [MAY, { ...MAY, sessionIds: [sessionId] }]) {
      expect(Object.keys((await hub.execute(selection)).body.partitionResults)).toEqual([second.driverKey]);
    }
    const tables = await sandbox.sql(
      "SELECT table_name FROM information_schema.columns WHERE table_schema = 'road' AND column_name = 'tenant_key'",
    );
    for (const { table_name: table } of tables) {
      const traces = await sandbox.sql(
        `SELECT 1 FROM road.${table} t WHERE tenant_key = $1 AND t::text ~ $2`,
        [hub.tenantKey, `${first.driverKey}|${first.surname}`],
      );
      expect({ table, traces }).toEqual({ table, traces: [] });
    }
    expect((await hub.call('DELETE', `/drivers/${first.driverKey}`)).status).toBe(404);
  });

  describeWithSharedData('real downloads', () => {
    const real = (name) => readFileSync(sharedData(`road/ddd/${name}`));

    it("gives the daily totals that a real card's changes imply", async () => {
      const { days } = JSON.parse(String(real('card-gen1-wrapped.expected.json'))).applications.gen1;
      const { sessionId } = (await hub.upload({ 'card.ddd': real('card-gen1-wrapped.ddd') })).body;

      const { body } = await hub.execute({
        occurredFrom: '2025-04-15',
        occurredTo: '2025-09-13',
        sessionIds: [sessionId],
      });

      const implied = days
        .filter(({ ordered }) => ordered)
        .map(({ date, changes }) => {
          const seconds = { DRIVE: 0, WORK: 0, AVAILABILITY: 0, BREAK_REST: 0 };
          changes.forEach(([minute, activity, , crewOrKnown, inserted], index) => {
            // The card's last activity is still open.
            const end = changes[index + 1]?.[0] ?? (date === days.at(-1).date ? minute : 1440);
            if (inserted || crewOrKnown) seconds[activity] += (end - minute) * 60;
          });
          const { DRIVE, WORK, AVAILABILITY, BREAK_REST } = seconds;
          return {
            date,
            driveSeconds: DRIVE,
            workSeconds: WORK,
            availabilitySeconds: AVAILABILITY,
            breakRestSeconds: BREAK_REST,
          };
        });
      const { result } = body.partitionResults['18:DRIVER00000001'];
      expect(implied).toHaveLength(144);
      expect(result.days.filter((day) => implied.some(({ date }) => date === day.date))).toMatchObject(
        implied,
      );
    });

    it('imports all of them, and runs every plan', async () => {
      const names = readdirSync(sharedData('road/ddd')).filter((name) => name.endsWith('.ddd'));
      await hub.import(Object.fromEntries(names.map((name) => [name, real(name)])));

      for (const { processingPlanKey } of (await hub.get('/runtime-processing/executions/plans')).body
        .plans) {
        const { status, body } = await hub.execute(
          { occurredFrom: '2025-08-01', occurredTo: '2025-09-13' },
          { processingPlanKey },
        );
        expect({ processingPlanKey, status }).toEqual({ processingPlanKey, status: 200 });
        expect(Object.keys(body.partitionResults).length).toBeGreaterThan(0);
      }
    });
  });
});
