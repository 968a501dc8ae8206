import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, tempDir } from '@trimodal/testing';
import { expectListening, freePort, isPortFree } from './ports';
import { Program } from './program';

const dir = tempDir();
const listenOn = (port) =>
  `require('net').createServer((s) => s.on('error', () => {})).listen(${port}, '127.0.0.1');`;

function aProgram(script, port, command = process.execPath) {
  const log = join(dir, `${port}.log`);
  return new Program({
    name: 'Demo',
    command,
    args: ['-e', script],
    log,
    expectReady: () => expectListening(port),
  });
}

it('stops in order, can be killed, and starts again on the same port', async () => {
  const port = await freePort();
  const program = aProgram(
    `process.on('SIGTERM', () => { console.log('flushed'); process.exit(); }); ${listenOn(port)}`,
    port,
  );

  await program.start();
  await program.kill();
  expect(await program.ended).toBe('SIGKILL');
  expect(program.pid).toBeUndefined();

  await program.start();
  expect(await isPortFree(port)).toBe(false);
  program.signal('SIGSTOP');
  await program.stop();
  expect(await program.ended).toBe('exit code 0');
  expect(readFileSync(program.spec.log, 'utf8')).toBe('flushed\n');
});

it('gives the last words of a program that ends before it is ready', async () => {
  const program = aProgram(`throw new Error('the disk is full')`, await freePort());

  await expect(program.start()).rejects.toThrow(
    `Demo did not start (exit code 1): Error: the disk is full (see ${program.spec.log})`,
  );
});

it('names a program that is not there', async () => {
  await expect(aProgram('', await freePort(), join(dir, 'absent')).start()).rejects.toThrow(/absent ENOENT/);
});

it('ends a tethered process when its parent is killed outright', async () => {
  const port = await freePort();
  const script = `
    const { tether } = require(${JSON.stringify(join(__dirname, 'toolchain', 'processes.js'))});
    tether(require('child_process').spawn(process.execPath, ['-e', process.argv[1]], { detached: true }), 'SIGKILL');
    console.log('tethered');`;
  const parent = spawn(process.execPath, ['-e', script, listenOn(port)]);
  await once(parent.stdout, 'data');
  await eventually(() => expectListening(port));

  parent.kill('SIGKILL');

  await eventually(async () => expect(await isPortFree(port)).toBe(true));
});
