/* eslint-disable @typescript-eslint/no-unsafe-member-access -- The answers are JSON, which the checks read. */
import assert from 'node:assert/strict';
import { hash, randomUUID } from 'node:crypto';
import { createPlanRegistry } from '@trimodal/plans';
import { HOUR_MS } from '@trimodal/processing';
import type { Fleet } from '@trimodal/tachograph/generate';
import { eventually } from '@trimodal/testing';
import { type Answer, EXECUTIONS, RoadClient, SLIM, succeeded } from '@trimodal/testing/road';
import { checkDriving, MAY } from './fleet';
import type { Hub, Probe } from './probe';
import { positionsFrom } from './views';

const SESSIONS = '/tachograph-file-sessions';
const CARD_ACTIVITIES = '/esper-poc/tachograph/driver-card-activities';
const slim = { parameters: SLIM };

/** In the order of a fleet's life in the hub: uploaded, imported, evaluated, and erased. */
export function roadProbes({ road, sized }: Hub, { drivers, vehicles }: Fleet): Probe[] {
  const client = new RoadClient(road, 'default');
  const downloads = [...drivers.map((one) => one.cardFile()), ...vehicles.map((one) => one.unitFile())];
  const events = Array.from({ length: sized(10) }, (_, n) => positionsFrom(n * HOUR_MS)).flat();
  const [sessionId, [driver]] = [randomUUID(), drivers];
  const one = { ...MAY, driverKey: driver.driverKey };
  const fleet: Probe['work'] = [drivers.length, 'driver-months'];
  const files: Probe['work'] = [downloads.length, 'files'];
  let execution = '';
  let driverEntityId = '';

  const lists = (path: string, field: string, length: number) => async (): Promise<void> =>
    assert.equal(succeeded(await client.get(path)).body[field].length, length);
  const counts = (method: string, path: string, field: string, body?: object) => async (): Promise<void> =>
    assert.ok(succeeded(await client.call(method, path, body)).body[field] > 0);
  const deletes = async (path: string): Promise<void> =>
    assert.equal((await client.call('DELETE', path)).status, 204);
  const ended = async (): Promise<Answer> => succeeded(await client.get(execution));

  const reading = (what: string, sourceFamily: string, more = {}): Probe[] => {
    const sourceInputs = [{ sourceFamily, eventBackend: 'SOURCE_DB', ...more }];
    return [
      {
        name: `POST ${EXECUTIONS}, a driver from ${what}`,
        run: async () => checkDriving(await client.execute({ ...one, sourceInputs }, slim), [driver]),
      },
      {
        name: `POST ${EXECUTIONS}, all from ${what}`,
        work: fleet,
        run: async () => checkDriving(await client.execute({ ...MAY, sourceInputs }, slim), drivers),
      },
    ];
  };
  const importing = (sourceFamily: string): Probe => ({
    name: `POST /imports, ${sourceFamily}`,
    work: fleet,
    once: true,
    run: counts('POST', '/imports', 'importedEvents', { tenantKey: 'default', sourceFamily, ...MAY }),
  });
  const running = (processingPlanKey: string): Probe => ({
    name: `POST ${EXECUTIONS}, ${processingPlanKey}`,
    work: fleet,
    async run() {
      const sourceSelection = { tenantKey: 'default', ...MAY };
      const body = { processingPlanKey, sourceSelection };
      const answer = await client.call('POST', EXECUTIONS, body, { accept: 'text/csv' });
      assert.match(String(succeeded(answer).body), /^.+\r\n.+\r\n/);
    },
  });

  return [
    {
      name: `POST ${SESSIONS}`,
      work: files,
      once: true,
      async run() {
        const named = Object.fromEntries(downloads.map((content, n) => [`${n}.ddd`, content]));
        assert.equal(
          succeeded(await client.upload(named, `?sessionId=${sessionId}`)).body.files.length,
          files[0],
        );
      },
    },
    { name: `GET ${SESSIONS}`, run: lists(SESSIONS, 'sessions', 1) },
    {
      name: `GET ${SESSIONS}/{sessionId}`,
      work: files,
      run: lists(`${SESSIONS}/${sessionId}`, 'files', files[0]),
    },
    ...reading('a file session', 'TACHOGRAPH_FILE_SESSION', { sessionIds: [sessionId] }),
    {
      name: `POST ${SESSIONS}/{sessionId}/import`,
      work: files,
      once: true,
      run: counts('POST', `${SESSIONS}/${sessionId}/import`, 'importedEvents'),
    },
    {
      name: 'POST /runtime-processing/event-processing, all from the hub',
      work: fleet,
      async run() {
        const body = {
          profileKey: 'tachograph-driver-esper-v1',
          scope: { tenantKey: 'default', ...MAY },
          ...slim,
        };
        checkDriving(await client.call('POST', '/runtime-processing/event-processing', body), drivers);
      },
    },
    {
      name: 'runtime.tasks, until all are computed',
      work: fleet,
      once: true,
      async run() {
        execution = `${EXECUTIONS}/${(await client.execute(MAY, slim, { prefer: 'respond-async' })).body.executionId}`;
        await eventually(async () => assert.equal((await ended()).status, 200));
      },
    },
    {
      name: `GET ${EXECUTIONS}/{executionId}`,
      work: fleet,
      run: async () => checkDriving(await ended(), drivers),
    },
    ...reading('TACHOGRAPH_DB', 'TACHOGRAPH_DB'),
    ...reading('YELLOWFOX_DB', 'YELLOWFOX_DB'),
    importing('TACHOGRAPH_DB'),
    importing('YELLOWFOX_DB'),
    ...createPlanRegistry()
      .describe()
      .map(({ processingPlanKey }) => running(processingPlanKey)),
    {
      name: `GET ${CARD_ACTIVITIES}`,
      async before() {
        driverEntityId = String(
          (await client.get(`/drivers?driverKey=${one.driverKey}`)).body.drivers[0].driverEntityId,
        );
      },
      async run() {
        const answer = await client.get(
          `${CARD_ACTIVITIES}?${new URLSearchParams({ ...MAY, driverEntityId })}`,
        );
        assert.ok(answer.body.workResultPerDriver.driveSeconds > 0);
      },
    },
    {
      name: `GET ${EXECUTIONS}/plans`,
      run: lists(`${EXECUTIONS}/plans`, 'plans', createPlanRegistry().describe().length),
    },
    { name: 'GET /sources', run: lists('/sources', 'sources', 3) },
    {
      name: 'GET /tenants',
      run: async () =>
        assert.ok(
          (await road.json<{ tenants: string[] }>('/api/eventhub/tenants')).tenants.includes('default'),
        ),
    },
    {
      name: 'GET /drivers',
      work: [drivers.length, 'drivers'],
      run: lists('/drivers', 'drivers', drivers.length),
    },
    {
      name: 'GET /vehicles',
      work: [vehicles.length, 'vehicles'],
      run: lists('/vehicles', 'vehicles', vehicles.length),
    },
    { name: 'GET /tachograph-files', work: files, run: lists('/tachograph-files', 'files', files[0]) },
    {
      name: 'GET /tachograph-files/{fileId}',
      run: async () =>
        assert.deepEqual(
          (await client.get(`/tachograph-files/${hash('sha256', downloads[0])}`)).body,
          downloads[0],
        ),
    },
    {
      name: 'POST /events',
      work: [events.length, 'events'],
      once: true,
      run: async () =>
        assert.equal((await new RoadClient(road, 'posted').send(events)).body.accepted, events.length),
    },
    {
      // Stored results are searched for the driver.
      name: 'DELETE /drivers/{driverKey}',
      work: fleet,
      once: true,
      run: counts('DELETE', `/drivers/${drivers.at(-1)!.driverKey}`, 'deletedEvents'),
    },
    {
      name: `DELETE ${EXECUTIONS}/{executionId}`,
      once: true,
      async before() {
        execution = `${EXECUTIONS}/${(await client.execute(one, slim, { prefer: 'respond-async' })).body.executionId}`;
      },
      run: () => deletes(execution),
    },
    {
      name: `DELETE ${SESSIONS}/{sessionId}`,
      work: files,
      once: true,
      run: () => deletes(`${SESSIONS}/${sessionId}`),
    },
  ];
}
