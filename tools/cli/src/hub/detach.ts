import { spawn } from 'node:child_process';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE_DIR } from '../stack/toolchain/folders';
import { createDataDir, logFile } from './data-folder';

const RELAY_INTERVAL_MS = 100;

/**
 * Runs `trimodal up` in the background, and shows what it logs until it is ready or has failed.
 *
 * @returns the welcome that the hub sends when it is ready
 */
export async function upDetached(dataDir: string): Promise<string | undefined> {
  createDataDir(dataDir);
  const log = await open(logFile(dataDir, 'hub'), 'a+');
  let shownBytes = (await log.stat()).size;

  // Not through `bin/`, which would build a checkout once more.
  const main = join(PACKAGE_DIR, 'dist', 'cli', 'main.js');
  const args = [main, ...process.argv.slice(2).filter((arg) => arg !== '--detach')];
  const hub = spawn(process.execPath, args, { detached: true, stdio: ['ignore', log.fd, log.fd, 'ipc'] });
  let welcome: string | undefined;
  let waiting = true;
  hub.once('message', (message) => (welcome = message as string));
  // The hub hangs up after its welcome, or by ending.
  hub.once('disconnect', () => (waiting = false)).unref();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => hub.kill(signal));

  for (;;) {
    const lastRound = !waiting;
    const { buffer, bytesRead } = await log.read({ position: shownBytes });
    shownBytes += bytesRead;
    process.stderr.write(buffer.subarray(0, bytesRead));
    if (lastRound && bytesRead === 0) break;
    await sleep(RELAY_INTERVAL_MS);
  }
  await log.close();
  return welcome;
}
