import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { finished as ended } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@trimodal/testing';
import { useSandbox } from '@trimodal/testing/live';
import { anInterval, APP, EXECUTIONS, RoadClient } from './client';

const DAY = { occurredFrom: '2026-05-04', occurredTo: '2026-05-05' };
const ASYNC = { prefer: 'respond-async' };
const PROBE = { processingPlanKey: 'probe-v1' };
const drivers = Array.from({ length: 60 }, (_, index) => `12:${100 + index}`);

/** An operator's module that says which replica ran it, waits while told to, and fails for one driver. */
const probe = (folder) => `
import { existsSync, writeFileSync } from 'node:fs';
export default {
  columns: ['pid', 'text', 'amount'],
  run({ partitionKey }: { partitionKey: string }) {
    if (partitionKey === '12:FAULTY') throw new Error('a secret');
    if (partitionKey === '11:HUGE') return [{ text: 'x'.repeat(5e6) }];
    writeFileSync('${folder}/began-' + process.pid, '');
    while (existsSync('${folder}/hold')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    return [{ pid: process.pid, text: '=1+1', amount: -1 }];
  },
};`;

describe('asynchronous executions', () => {
  const sandbox = useSandbox({ kafka: { sessionTimeout: '6s' } });
  let settings;
  let hub;
  const finished = (executionId, headers?) =>
    eventually(async () => {
      const answer = await hub.call('GET', `${EXECUTIONS}/${executionId}`, undefined, headers);
      expect(answer.status).not.toBe(202);
      return answer;
    });

  beforeAll(async () => {
    const plansDir = join(sandbox.dir, 'plans');
    mkdirSync(plansDir);
    writeFileSync(join(plansDir, 'probe.mts'), probe(sandbox.dir));
    writeFileSync(join(plansDir, 'probe.yaml'), 'key: probe-v1\nmodules: [{key: probe, file: probe.mts}]');
    settings = { road: { workers: 1, plansDir } };
    hub = new RoadClient(await sandbox.start(APP, settings), 'default');
    await hub.send(
      drivers.flatMap((driverKey) =>
        anInterval('DRIVE', '2026-05-04T06:00Z', '2026-05-04T08:00Z', { driverKey }),
      ),
    );
  });

  it('gives what a synchronous one gives, and announces each partition by its ids', async () => {
    const selection = { ...DAY, driverKeys: [...drivers, '12:NOBODY'] };
    const { status, headers, body } = await hub.execute(selection, {}, ASYNC);
    const { executionId } = body;

    expect(status).toBe(202);
    expect(headers.get('location')).toBe(`/api/eventhub${EXECUTIONS}/${executionId}?tenantKey=default`);
    expect((await finished(executionId)).body).toMatchObject({
      ...(await hub.execute(selection)).body,
      executionId,
      status: 'COMPLETED',
      progress: { total: 61, completed: 61, failed: 0 },
    });
    const csv = { accept: 'text/csv' };
    expect((await finished(executionId, csv)).body).toEqual((await hub.execute(selection, {}, csv)).body);
    await eventually(async () => {
      const announced = await sandbox.values(sandbox.config.topics.runtimeResults.name);
      const ids = { tenantKey: 'default', executionId, processingPlanKey: 'driver-working-time-v1' };
      expect(announced).toEqual(
        expect.arrayContaining([
          ...drivers.map((partitionKey) => ({ ...ids, partitionKey, status: 'COMPLETED' })),
          { ...ids, partitionKey: '12:NOBODY', status: 'EMPTY' },
        ]),
      );
    });
  });

  it('keeps results for seven days, or until they are deleted', async () => {
    const start = async () => (await hub.execute({ ...DAY, driverKey: drivers[0] }, {}, ASYNC)).body;
    const [expiring, deleted] = [await start(), await start()];
    expect(Date.parse(expiring.expiresAt) - Date.parse(expiring.createdAt)).toBe(7 * 86_400_000);

    await sandbox.sql('UPDATE road.executions SET expires_at = now() WHERE execution_id = $1', [
      expiring.executionId,
    ]);
    await hub.call('DELETE', `${EXECUTIONS}/${deleted.executionId}`);

    for (const { executionId } of [expiring, deleted]) expect((await finished(executionId)).status).toBe(404);
  });

  it('gives a partition up after three attempts, keeps the others, and passes over what is no task', async () => {
    await sandbox.kafka.send(
      [0, 1, 2].map((partition) => ({
        topic: sandbox.config.topics.runtimeTasks.name,
        partition,
        value: '{"position":1}',
      })),
    );
    const selection = { ...DAY, driverKeys: [drivers[0], '12:FAULTY'] };
    const options = { ...PROBE, partitioning: { includeAllPartitions: true } };
    const { executionId } = (await hub.execute(selection, options, ASYNC)).body;

    const { body } = await finished(executionId);

    expect(body).toMatchObject({
      status: 'FAILED',
      failures: [{ partitionKey: '12:FAULTY', error: expect.not.stringContaining('secret') }],
    });
    expect(Object.keys(body.partitionResults)).toEqual([drivers[0]]);
    expect(hub.app.logs.filter(({ msg }) => msg === 'A partition failed')).toHaveLength(3);
    expect((await finished(executionId, { accept: 'text/csv' })).status).toBe(409);
    expect((await hub.execute(selection, options)).status).toBe(500);
  });

  it('streams a large response whole, directly and from the store', async () => {
    const selection = { ...DAY, driverKeys: ['11:HUGE', drivers[0]] };
    const options = { ...PROBE, partitioning: { includeAllPartitions: true } };

    const direct = await hub.execute(selection, options);
    const stored = await finished((await hub.execute(selection, options, ASYNC)).body.executionId);

    for (const { headers, body } of [direct, stored]) {
      expect([headers.get('transfer-encoding'), headers.get('vary')]).toEqual(['chunked', 'accept']);
      const texts = Object.values(body.partitionResults).map(({ result }) => result.probe[0].text);
      expect(texts.map(({ length }) => length)).toEqual([5e6, 4]);
    }
  });

  it('breaks a streamed response off where a later partition fails, and ends it with the reason', async () => {
    const sourceSelection = { tenantKey: 'default', ...DAY, driverKeys: ['12:FAULTY', '11:HUGE'] };
    const body = JSON.stringify({ ...PROBE, sourceSelection, partitioning: { includeAllPartitions: true } });
    const post = { method: 'POST', headers: { 'content-type': 'application/json' } };
    let text = '';

    const [response] = await once(
      request(`${hub.app.url}/api/eventhub${EXECUTIONS}`, post).end(body),
      'response',
    );

    await expect(ended(response.on('data', (chunk) => (text += chunk)))).rejects.toThrow('aborted');
    expect(text.length).toBeGreaterThan(5e6);
    expect(text.slice(-100)).toMatch(/}\nERROR, the response is incomplete: The service's log says why\n$/);
    await hub.app.logged('A response broke off');
  });

  it('refuses the jobs that would make more than 1,000 wait, and still does the others', async () => {
    rmSync(join(sandbox.dir, `began-${hub.app.pid}`), { force: true });
    writeFileSync(join(sandbox.dir, 'hold'), '');
    const held = hub.execute({ ...DAY, driverKey: drivers[0] }, PROBE);
    await eventually(() => expect(readdirSync(sandbox.dir)).toContain(`began-${hub.app.pid}`));

    // The thread has room for one more job beside the one that holds it. All at once would overrun the socket's backlog.
    const answers = Array.from({ length: 1002 }, (_, ms) => sleep(ms).then(() => hub.send([])));
    const first = await Promise.race(answers);
    rmSync(join(sandbox.dir, 'hold'));

    expect(first).toMatchObject({
      status: 503,
      body: { message: expect.stringContaining('Too many requests') },
    });
    expect((await Promise.all([held, ...answers])).filter(({ status }) => status !== 200)).toEqual([first]);
  });

  it("keeps a module's text from becoming a formula", async () => {
    const { body } = await hub.execute({ ...DAY, driverKey: drivers[0] }, PROBE, { accept: 'text/csv' });

    expect(String(body)).toBe(`partitionKey,pid,text,amount\r\n${drivers[0]},${hub.app.pid},'=1+1,-1\r\n`);
  });

  it('shares the partitions between replicas, and redoes those of one that is killed', async () => {
    const doomed = await sandbox.start(APP, settings);
    const pidsOf = ({ body }) =>
      new Set(Object.values(body.partitionResults).map(({ result }) => result.probe[0].pid));
    await eventually(async () => {
      expect(pidsOf(await finished((await hub.execute(DAY, PROBE, ASYNC)).body.executionId)).size).toBe(2);
    });
    rmSync(join(sandbox.dir, `began-${doomed.pid}`));
    writeFileSync(join(sandbox.dir, 'hold'), '');
    const { executionId } = (await hub.execute(DAY, PROBE, ASYNC)).body;
    await eventually(() => expect(readdirSync(sandbox.dir)).toContain(`began-${doomed.pid}`));
    expect((await doomed.fetch('/status')).status).toBe(200);
    expect(await hub.get(`${EXECUTIONS}/${executionId}`)).toMatchObject({
      status: 202,
      body: { status: 'RUNNING', progress: { completed: 0 } },
    });

    await doomed.stop('SIGKILL');
    rmSync(join(sandbox.dir, 'hold'));

    const answer = await finished(executionId);
    expect(Object.keys(answer.body.partitionResults)).toEqual(drivers);
    expect(pidsOf(answer)).toEqual(new Set([hub.app.pid]));
  });

  it("does not start where an operator's plan is at fault", async () => {
    writeFileSync(join(settings.road.plansDir, 'wrong.yaml'), 'key: wrong\nmodules: [nothing]');

    const app = sandbox.launch(APP, settings);

    expect(await app.exited).toBe(1);
    expect(app.stderr).toMatch(/road.plansDir: wrong.yaml: There is no built-in module nothing/);
  });
});
