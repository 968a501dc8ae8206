import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, dataDir, hubFile, mergeSettings, parseConfig, userSettings } from '@trimodal/config';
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

export interface HubEvents {
  /** Settles when the hub should stop. */
  interrupted: Promise<void>;
  onReady(config: Config, status: HubStatus): void;
}

/** Runs the local hub until it is interrupted or `trimodal down` asks, and then stops it in order. */
export async function runHub(options: HubOptions, events: HubEvents): Promise<void> {
  const dir = dataDir(options.dataDir);
  const supervisor = new Supervisor(say);
  let state: HubStatus['state'] = 'starting';
  const status = async (): Promise<HubStatus> => ({
    pid: process.pid,
    state,
    parts: await supervisor.status(),
  });
  let stop!: () => void;
  const stopRequested = Promise.race([events.interrupted, new Promise<void>((resolve) => (stop = resolve))]);

  createDataDir(dir);
  const release = await claimDataDir(dir, { status, stop });
  try {
    const config = await Promise.race([start(supervisor, options), stopRequested]);
    if (config) {
      state = 'running';
      events.onReady(config, await status());
      await stopRequested;
    }
    say('Stopping the apps, then the servers…');
  } finally {
    state = 'stopping';
    await supervisor.stop();
    release();
  }
  say('Stopped.');
}

async function start(supervisor: Supervisor, options: HubOptions): Promise<Config> {
  // A bad setting or a taken port is found before any time is spent on installing.
  const dir = dataDir(options.dataDir);
  const user = userSettings(options);
  const ports = await appPorts(parseConfig(user));
  const servers = await localServers(dir, user);

  const staging = { views: { stagingDir: join(dir, 'staging') } };
  const local = mergeSettings(...servers.map(({ settings }) => settings), staging, ports);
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
