import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, eventually, run, tempDir, trimodal } from '@trimodal/testing';
import { askHub, privateHub, suggestedCommands } from './local-hub';

jest.setTimeout(600_000);

let env;
afterAll(() => trimodal(['down'], { env }));
const folder = tempDir();
beforeAll(async () => {
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o711);
  env = await privateHub(join(folder, 'hub'));
});

const COMMAND = [process.execPath, 'dist/cli/main.js'];
const sizeOf = async (section, path, list) => (await askHub(env, section, path))[list].length;
const holdings = async () => ({
  trains: await sizeOf('rail', '/api/trains', 'items'),
  sessions: await sizeOf('road', '/api/eventhub/tachograph-file-sessions?tenantKey=default', 'sessions'),
  ships: await sizeOf('sea', '/api/ais/tracks', 'items'),
});
let held;

it('comes up, runs the commands that it suggests, refuses a second start, and stops on Ctrl-C', async () => {
  const hub = spawn(COMMAND[0], [COMMAND[1], 'up'], { env: { ...cleanEnvironment(), ...env } });
  const closed = once(hub, 'close');
  let output = '';
  for (const stream of [hub.stdout, hub.stderr]) stream.on('data', (chunk) => (output += chunk));
  await Promise.race([closed, eventually(() => expect(output).toContain('To stop: Ctrl-C'), 500_000)]);
  expect(output).toContain('Trimodal is running.');

  const commands = Object.values(suggestedCommands(output));
  const tried = await Promise.all(
    commands.map((line) => {
      // Through `bin/`, a command might rebuild what other suites are running.
      const built = line.replace(/^(npx trimodal|\S*trimodal(\.js)?) /, `'${COMMAND.join("' '")}' `);
      return run('sh', ['-c', built], { env });
    }),
  );
  expect(tried).toMatchObject(Array(3).fill({ code: 0 }));
  await eventually(async () => expect((await holdings()).ships).toBeGreaterThan(0));
  held = await holdings();
  expect(held).toMatchObject({ trains: 3, sessions: 1 });

  const [second, status] = await Promise.all([trimodal(['up'], { env }), trimodal(['status'], { env })]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });
  const pids = [...status.stdout.matchAll(/pid (\d+) +ready/g)].map(([, pid]) => Number(pid));
  expect(pids).toHaveLength(7);

  hub.kill('SIGINT');

  expect(await closed).toEqual([0, null]);
  for (const pid of pids) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

it('has all its data at the next start, and had archived it on the way down', async () => {
  expect(await trimodal(['up', '--detach'], { env })).toMatchObject({ code: 0 });

  expect(await holdings()).toEqual(held);
  const { hours } = await askHub<{ hours }>(env, 'views', '/api/views/train.events');
  expect(hours.reduce((sum, { events }) => sum + events, 0)).toBe(17);

  expect((await trimodal(['down'], { env })).stdout).toContain('The hub has stopped.');
  expect(await trimodal(['status'], { env })).toMatchObject({ code: 1 });
});
