import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Config,
  dataDir,
  hubFile,
  mergeSettings,
  parseConfig,
  type Settings,
  userSettings,
} from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { say } from '../stack/toolchain/steps';
import { appPorts, prepareApps } from './apps';
import { claimDataDir } from './control';
import { createDataDir, writeSecretJson } from './data-folder';
import { localServers } from './servers';
import { type HubStatus, problemsOf } from './status';
import { type Part, Supervisor } from './supervisor';

const REMINDER_INTERVAL_MS = 15_000;
/** The apps would wait for ever for a service that is configured elsewhere and never answers. */
const APPS_READY_WITHIN_MS = 180_000;

/** What fills a hub with generated traffic. */
export interface Demo {
  /** Throws if the user's settings would let that traffic out of the demo's folder. */
  settings(local: Settings, user: Settings): Settings;
  /** Feeds until the signal, and calls `onFilled` once the past is in. */
  run(config: Config, dataDir: string, stopping: AbortSignal, onFilled: () => Promise<void>): Promise<void>;
}

export interface HubEvents {
  demo?: Demo;
  /** Settles when the hub should stop. */
  interrupted: Promise<void>;
  onReady: (config: Config, status: HubStatus) => void;
}

/** Runs the local hub until it is interrupted or `trimodal down` asks, and then stops it in order. */
export async function runHub(options: HubOptions, { interrupted, onReady, demo }: HubEvents): Promise<void> {
  const dir = dataDir(options.dataDir);
  const supervisor = new Supervisor(say);
  let state: HubStatus['state'] = 'starting';
  const status = async (): Promise<HubStatus> => ({
    pid: process.pid,
    state,
    parts: await supervisor.status(),
  });
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  const stopping = once(stopper.signal, 'abort').then(() => say('Stopping the apps, then the servers…'));
  void interrupted.then(stop);

  createDataDir(dir);
  const release = await claimDataDir(dir, { status, stop });
  try {
    const config = await Promise.race([start(supervisor, options, demo), stopping]);
    if (config) {
      const announce = async (): Promise<void> => {
        state = 'running';
        onReady(config, await status());
      };
      await (demo ? demo.run(config, dir, stopper.signal, announce) : announce());
      await stopping;
    }
  } finally {
    state = 'stopping';
    await supervisor.stop();
    release();
  }
  say('Stopped.');
}

async function start(supervisor: Supervisor, options: HubOptions, demo?: Demo): Promise<Config> {
  // A bad setting or a taken port is found before any time is spent on installing.
  const dir = dataDir(options.dataDir);
  const user = userSettings(options);
  const ports = await appPorts(parseConfig(user));
  const servers = await localServers(dir, user);

  const staging = { views: { stagingDir: join(dir, 'staging') } };
  const usual = mergeSettings(...servers.map(({ settings }) => settings), staging, ports);
  const local = mergeSettings(usual, demo?.settings(usual, user) ?? {});
  writeSecretJson(hubFile(dir), local);
  const config = parseConfig(local, user, ports);

  const [apps, ...serverParts] = await Promise.all([
    prepareApps(config, options),
    ...servers.map((server) => server.prepare()),
  ]);
  await startStage(supervisor, serverParts, Infinity);
  await startStage(supervisor, apps, APPS_READY_WITHIN_MS);
  return config;
}

/** Says what is holding the stage up, if it takes long. */
async function startStage(supervisor: Supervisor, stage: Part[], limitMs: number): Promise<void> {
  if (stage.length === 0) return;
  say(`Starting ${stage.map(({ program }) => program.spec.name).join(', ')}…`);
  const started = supervisor.start(stage).then(() => true);
  const deadline = Date.now() + limitMs;
  while (!(await Promise.race([started, sleep(REMINDER_INTERVAL_MS, false, { ref: false })]))) {
    const problems = problemsOf(await supervisor.status()).join('; ');
    if (!problems) continue;
    if (Date.now() > deadline) throw new Error(`The hub did not become ready. ${problems}`);
    say(`Still waiting. ${problems}`);
  }
}
