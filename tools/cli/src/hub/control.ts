// The running hub holds a lock in its data folder, through which `status` and `down` also talk to it.
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { dataDir as usualOrNamed } from '@trimodal/config';
import { connectToHolder, released, tryLock } from '../stack/toolchain/lock';
import { demoDir } from './data-folder';
import type { HubStatus } from './status';

const ANSWER_WITHIN_MS = 30_000;

export interface HubControls {
  status(): Promise<HubStatus>;
  stop(): void;
}

function lockIn(dataDir: string): string {
  return join(dataDir, 'hub.lock');
}

/** Makes this process the folder's only hub, and gives the function that ends that. */
export async function claimDataDir(dataDir: string, hub: HubControls): Promise<() => void> {
  const answer = (socket: Socket): void => {
    socket.once('data', (request) => {
      if (String(request) === 'stop') hub.stop();
      else void hub.status().then((status) => socket.end(JSON.stringify(status)));
    });
  };
  const release = await tryLock(lockIn(dataDir), answer);
  if (release) return release;
  throw new Error(
    `The hub is already running on ${dataDir}. See it with "trimodal status", or stop it with "trimodal down".`,
  );
}

/** The named or usual folder, or its demo's while only that is running. */
export async function activeDataDir(named?: string): Promise<string> {
  const [own, demo] = [usualOrNamed(named), demoDir(named)];
  return (await isRunningOn(demo)) && !(await isRunningOn(own)) ? demo : own;
}

async function isRunningOn(dataDir: string): Promise<boolean> {
  const hub = await connectToHolder(lockIn(dataDir));
  hub?.destroy();
  return hub !== undefined;
}

/** Undefined if no hub is running on the folder. */
export async function requestStatus(dataDir: string): Promise<HubStatus | undefined> {
  const hub = await connectToHolder(lockIn(dataDir));
  if (!hub) return undefined;
  hub.write('status');
  let silent = false;
  hub.setTimeout(ANSWER_WITHIN_MS, () => {
    silent = true;
    hub.destroy();
  });
  // A hub that is just ending hangs up instead of answering.
  const answer = await text(hub).catch(() => '');
  if (silent) throw new Error(`The hub on ${dataDir} does not answer. Is it suspended (Ctrl-Z)?`);
  return answer ? (JSON.parse(answer) as HubStatus) : undefined;
}

/** Resolves once all of the hub has stopped, and tells whether it was running. */
export async function requestStop(dataDir: string): Promise<boolean> {
  const hub = await connectToHolder(lockIn(dataDir));
  if (!hub) return false;
  hub.write('stop');
  await released(hub);
  return true;
}
