import { setTimeout as sleep } from 'node:timers/promises';
import { runTool, type Services } from '@trimodal/cli/stack';
import { APP_NAMES, type AppName } from '@trimodal/config';
import { eventually } from '../kit/eventually';
import { type Hub, type Link, SESSION_TIMEOUT_MS } from './hub';
import type { Traffic } from './traffic';

export interface Scene {
  hub: Hub;
  traffic: Traffic[];
  /** Only a campaign that has started its own servers may kill them. */
  servers?: Services;
}

/** Runs while input is flowing, and resolves when the fault is over. Missing replicas are then started anew. */
export type Fault = (scene: Scene) => Promise<void>;

const OUTAGE_MS = SESSION_TIMEOUT_MS + 3000;

// A Kafka request begins with its length, its API's key and version, a correlation id, and the client's id.
const [PRODUCE, OFFSET_COMMIT] = [0, 8];

function isRequest(request: Buffer, api: number, app = ''): boolean {
  return (
    request.length > 14 &&
    request.readUInt16BE(0) === 0 &&
    request.readUInt16BE(4) === api &&
    request.toString('latin1', 14, 60).startsWith(app)
  );
}

/** Resolves when `hook` has said yes to so many requests. A fault that never struck would prove nothing. */
async function strike(
  hub: Hub,
  link: Link,
  hook: 'loseReplyTo' | 'withhold',
  times: number,
  matches: (request: Buffer) => boolean,
): Promise<void> {
  let left = times;
  // Faults may overlap, so each adds its own question to the hook, and says no once it has struck.
  const others = hub.links[link][hook];
  hub.links[link][hook] = (request) => others?.(request) || (matches(request) && left-- > 0);
  await eventually(() => {
    if (left > 0) throw new Error(`The fault struck ${times - left} times, not ${times}`);
  });
}

export const none: Fault = () => Promise.resolve();

export function signalOne(signal: 'SIGTERM' | 'SIGKILL', app: AppName): Fault {
  return ({ hub }) => hub.stop([hub.replicas(app)[0]], signal);
}

/**
 * Holds back the request that follows an app's write, and kills both replicas. For the AIS handler that request
 * publishes what PostgreSQL has committed. For the others it commits the offset.
 */
export function killBetweenWriteAndCommit(app: AppName): Fault {
  return async ({ hub }) => {
    const output = hub.box.config.topics.aisMessages.name;
    await strike(hub, 'kafka', 'withhold', 1, (request) =>
      app === 'ais-track-handler'
        ? request.includes(output) && isRequest(request, PRODUCE)
        : isRequest(request, OFFSET_COMMIT, app),
    );
    await hub.stop(hub.replicas(app), 'SIGKILL');
    // Another app's fault may be waiting for what this one sends.
    hub.restore();
  };
}

/** The moment at which a build that commits early has most to lose. */
export const killAfterCommit: Fault = async ({ hub }) => {
  const { kafka, config } = hub.box;
  const committed = async (): Promise<string> =>
    JSON.stringify([
      ...(await kafka.offsets.committed(
        kafka.groupName('event-view-builder'),
        config.topics.trainEvents.name,
      )),
    ]);
  const before = await committed();
  await eventually(async () => {
    if ((await committed()) === before) throw new Error('Nothing was committed');
  });
  await hub.stop(hub.replicas('event-view-builder'), 'SIGKILL');
};

export const pause: Fault = async ({ hub }) => {
  const paused = APP_NAMES.map((app) => hub.replicas(app)[0]);
  for (const app of paused) app.signal('SIGSTOP');
  // Long enough for the other replica to take over and write.
  await sleep(2 * SESSION_TIMEOUT_MS);
  for (const app of paused) app.signal('SIGCONT');
};

export const scale: Fault = async ({ hub }) => {
  const allButOldest = APP_NAMES.flatMap((app) => hub.replicas(app).slice(1));
  await hub.stop(allButOldest, 'SIGTERM');
  for (const app of APP_NAMES) hub.scaleUp(app, 3);
  await hub.ready();
  await sleep(3000);
  const allButNewest = APP_NAMES.flatMap((app) => hub.replicas(app).slice(0, -1));
  await hub.stop(allButNewest, 'SIGTERM');
};

export function outage(link: Link): Fault {
  return async ({ servers }) => {
    await servers![link].kill();
    await sleep(OUTAGE_MS);
    await servers![link].start();
  };
}

/** Every broker leads a partition of each topic. This one is killed, and comes back once the others have taken over. */
export function loseLeader(broker: number): Fault {
  return async ({ servers }) => {
    const program = servers!.kafka.programs[broker];
    await program.kill();
    await sleep(2 * OUTAGE_MS);
    await program.start();
  };
}

export function loseReplies(link: Link): Fault {
  const isWrite = {
    kafka: (request: Buffer) => isRequest(request, PRODUCE),
    database: (request: Buffer) => request.includes('COMMIT\0'),
    s3: (request: Buffer) => request.subarray(0, 4).toString() === 'PUT ',
  }[link];
  // Spread out, so that they meet every app and not the retries of one.
  let seen = 0;
  const every = link === 's3' ? 1 : 5;
  return ({ hub }) =>
    strike(
      hub,
      link,
      'loseReplyTo',
      link === 's3' ? 4 : 12,
      (request) => isWrite(request) && ++seen % every === 0,
    );
}

/** A limit on file size tears a write and fails it, as a full disk does, and takes no privileges. */
export const fullStagingDisk: Fault = async ({ hub }) => {
  const replicas = hub.replicas('event-view-builder');
  const limit = (size: string): Promise<unknown> =>
    Promise.all(replicas.map(({ pid }) => runTool('prlimit', [`--pid=${pid}`, `--fsize=${size}:`])));
  await limit('100');
  await sleep(5000);
  if (!replicas.some(({ logs }) => JSON.stringify(logs).includes('EFBIG')))
    throw new Error('No write failed');
  await limit('unlimited');
};

export const poison: Fault = async ({ traffic }) => {
  await Promise.all(traffic.map((mode) => mode.poison()));
};
