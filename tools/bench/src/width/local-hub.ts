import assert from 'node:assert/strict';
import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { trimodal } from '@trimodal/testing';
import { privateHub } from '@trimodal/testing/local-hub';
import { familyCpuSeconds, figure, measureHere, printMarkdown } from '../harness';

/** Until then Kafka is still compiling what its start has made hot. */
const SETTLE_SECONDS = 20;
const IDLE_SECONDS = 20;

/** Times `up`, `status` and `down`, and what each part of the hub spends while nobody calls it. */
export async function measureLocalHub(): Promise<void> {
  const dir = await mkdtemp(join(tmpdir(), 'trimodal-'));
  // PostgreSQL may run as another user.
  await chmod(dir, 0o711);
  const env = await privateHub(dir);
  let output = '';
  const seconds = async (...args: string[]): Promise<string> => {
    const { wallSeconds } = await measureHere(async () => {
      const { code, stdout, stderr } = await trimodal(args, { env });
      assert.equal(code, 0, stderr);
      output = stdout;
    });
    return `${figure(wallSeconds)} s`;
  };
  try {
    const first = await seconds('up', '--detach');
    const down = await seconds('down');
    const warm = await seconds('up', '--detach');
    const status = await seconds('status');
    const parts = [...output.matchAll(/^ {2}(\S+) .* pid (\d+) +ready/gm)];
    await sleep(SETTLE_SECONDS * 1000);
    const before = parts.map(([, , pid]) => familyCpuSeconds(Number(pid)));
    await sleep(IDLE_SECONDS * 1000);
    const shares = parts.map(([, , pid], at) => (familyCpuSeconds(Number(pid)) - before[at]) / IDLE_SECONDS);

    console.log(
      `\n\`trimodal up\` takes ${first} on a new data folder and ${warm} after that, \`status\` ${status}, and \`down\` ${down}.`,
    );
    const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
    printMarkdown(
      ['Idle', ...parts.map(([, name]) => name), 'All'],
      [['Of one core', ...shares.map(percent), percent(shares.reduce((a, b) => a + b))]],
    );
  } finally {
    await trimodal(['down'], { env });
    await rm(dir, { recursive: true, force: true });
  }
}
