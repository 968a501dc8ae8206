import { tempDir } from '@trimodal/testing';
import { claimDataDir, requestStatus, requestStop } from './control';

const dir = tempDir();

it('answers status, refuses a second hub, and lets `down` return only once it has stopped', async () => {
  const status = { pid: 7, state: 'running', parts: [] };
  let stopped = false;
  const finishStopping = () => {
    stopped = true;
    release();
  };
  const hub = { status: async () => status, stop: () => setImmediate(finishStopping) };
  const release = await claimDataDir(dir, hub);

  expect(await requestStatus(dir)).toEqual(status);
  await expect(claimDataDir(dir, hub)).rejects.toThrow(`The hub is already running on ${dir}`);
  expect([await requestStop(dir), stopped]).toEqual([true, true]);

  expect(await requestStatus(dir)).toBeUndefined();
  expect(await requestStop(dir)).toBe(false);
});
