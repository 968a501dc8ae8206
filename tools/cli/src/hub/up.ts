import { dataDir } from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { say } from '../stack/toolchain/steps';
import { directUrl } from './apps';
import { createDataDir, demoDir } from './data-folder';
import { upDetached } from './detach';
import { runHub } from './hub';
import { formatWelcome } from './welcome';

/** One Ctrl-C can arrive twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

export interface UpOptions extends HubOptions {
  detach?: boolean;
  demo?: boolean;
}

/** Gives the exit code. */
export async function up(given: UpOptions): Promise<number> {
  // The demo's folder lies inside the usual one, which must be just as private whichever hub starts first.
  createDataDir(dataDir(given.dataDir));
  const options = given.demo ? { ...given, dataDir: demoDir(given.dataDir) } : given;
  if (options.detach) {
    const welcome = await upDetached(dataDir(options.dataDir));
    if (welcome) console.log(`\n${welcome}`);
    return welcome ? 0 : 1;
  }

  // The hub still has to stop in order when its terminal has gone.
  process.stderr.on('error', () => undefined);
  await runHub(options, {
    interrupted: interruption(),
    demo: options.demo ? (await import('../demo/demo')).DEMO : undefined,
    onReady(config, { parts }) {
      const detached = process.send !== undefined;
      const welcome = formatWelcome({ parts, roadUrl: directUrl(config, 'road'), options: given, detached });
      if (detached) process.send?.(welcome, () => process.connected && process.disconnect());
      else console.log(`\n${welcome}`);
    },
  });
  return 0;
}

/** Resolves at the first request to stop. A second Ctrl-C ends the hub at once, which loses nothing acknowledged. */
function interruption(): Promise<void> {
  let firstAt: number | undefined;
  process.on('SIGINT', () => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt < ECHO_MS) return;
    say('Stopped by force.');
    process.exit(130);
  });
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
