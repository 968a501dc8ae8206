import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { tempDir } from '@trimodal/testing';
import { tryLock, withLock } from './lock';

const dir = tempDir();

it('has one holder at a time, however long its path', async () => {
  const path = join(dir, 'deep '.repeat(40), 'lock');

  const release = await tryLock(path);
  expect(release).toBeDefined();
  expect(await tryLock(path)).toBeUndefined();
  release();

  expect(await withLock(path, async () => 'mine')).toBe('mine');
});

it('runs those who wait one after the other, also after a failure', async () => {
  let inside = 0;
  const work = async () => {
    const together = ++inside;
    await setImmediate();
    inside--;
    throw new Error(`${together} inside`);
  };

  const results = await Promise.all(
    [1, 2, 3, 4].map(() => withLock(join(dir, 'queue'), work).catch((error) => error.message)),
  );

  expect(results).toEqual(Array(4).fill('1 inside'));
});

it('is free again once its holder has been killed', async () => {
  const path = join(dir, 'crashed');
  const script = `require(process.argv[1]).tryLock(process.argv[2]).then(() => console.log('held'))`;
  const holder = spawn(process.execPath, ['-e', script, join(__dirname, 'lock.js'), path]);
  await once(holder.stdout, 'data');
  expect(await tryLock(path)).toBeUndefined();

  const waiting = withLock(path, async () => 'mine');
  holder.kill('SIGKILL');

  expect(await waiting).toBe('mine');
});
