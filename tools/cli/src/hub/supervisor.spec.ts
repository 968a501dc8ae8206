import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, tempDir } from '@trimodal/testing';
import { Program } from '../stack/program';
import { Supervisor } from './supervisor';

const dir = tempDir();

/** A shell that is ready once it has made a file, and that logs its name when it is asked to stop. */
function aPart(name, log = join(dir, `${name}.log`), script = '') {
  const flag = join(dir, name);
  const program = new Program({
    name,
    command: '/bin/sh',
    args: ['-c', `${script} trap 'echo ${name}; exit' TERM; touch "$0"; while :; do sleep 0.1; done`, flag],
    log,
    expectReady: async () => expect(existsSync(flag)).toBe(true),
  });
  return { program, address: flag };
}

it('stops the last stage first', async () => {
  const log = join(dir, 'order.log');
  const supervisor = new Supervisor(() => undefined);
  await supervisor.start([aPart('broker', log)]);
  await supervisor.start([aPart('app', log)]);

  await supervisor.stop();

  expect(readFileSync(log, 'utf8')).toBe('app\nbroker\n');
});

it('restarts a part that crashes, and says so', async () => {
  const lines = [];
  const part = aPart('crasher');
  const supervisor = new Supervisor((line) => lines.push(line));
  await supervisor.start([part]);

  rmSync(part.address);
  await part.program.kill();

  await eventually(() => expect(lines).toHaveLength(2));
  expect(lines).toEqual([expect.stringContaining('crasher stopped (SIGKILL)'), 'crasher is ready again.']);
  expect(await supervisor.status()).toEqual([
    { name: 'crasher', address: part.address, pid: expect.any(Number), restarts: 1 },
  ]);
  await supervisor.stop();
  expect(await supervisor.status()).toMatchObject([{ pid: undefined, restarts: 1 }]);
});

it('fails when a part cannot start, and starts nothing once it has stopped', async () => {
  const supervisor = new Supervisor(() => undefined);
  const [sound, late] = [aPart('sound'), aPart('late')];

  await expect(
    supervisor.start([sound, aPart('broken', undefined, 'echo bad setting; exit 2;')]),
  ).rejects.toThrow('broken did not start (exit code 2): bad setting');
  await supervisor.stop();
  await expect(supervisor.start([late])).rejects.toThrow();

  expect([sound.program.pid, late.program.pid]).toEqual([undefined, undefined]);
});
