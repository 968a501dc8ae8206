// Every interface that users call, on small input, the usual size and ten times that.
import { randomInt } from 'node:crypto';
import { yellowFoxUrl } from '@trimodal/cli/demo-yellowfox';
import { type Services, startServices } from '@trimodal/cli/stack';
import { APP_NAMES, APPS } from '@trimodal/config';
import { launchBrowser } from '@trimodal/testing/browser';
import { Sandbox } from '@trimodal/testing/live';
import { type Benchmark, measureHere, median } from '../harness';
import { appProbes } from './apps';
import { commandProbes } from './commands';
import { requireAllRoutes } from './coverage';
import { haulier } from './fleet';
import { measureLocalHub } from './local-hub';
import type { Hub, Probe } from './probe';
import { railProbes } from './rail';
import { report, type Timing } from './report';
import { roadProbes } from './road';
import { seaProbes } from './sea';
import { viewProbes } from './views';

const SIZES = [0.1, 1, 10];
/** A probe is not repeated once it has taken this long in all. */
const REPEAT_SECONDS = 0.5;

export const benchmark: Benchmark = async ({ scale, rounds }) => {
  const seed = randomInt(1e6, 2e6);
  console.error(`Generating input with the seed ${seed}`);
  const services = await startServices();
  const timings: Timing[][] = [];
  try {
    for (const size of SIZES) timings.push(await timeAll(services, seed, size * scale, rounds));
  } finally {
    await services.dispose();
  }
  report(timings);
  await measureLocalHub();
};

async function timeAll(services: Services, seed: number, size: number, rounds: number): Promise<Timing[]> {
  const box = await new Sandbox({}, services.settings).open();
  const browser = await launchBrowser();
  try {
    const hub = { box, seed, sized: (usual) => Math.ceil(usual * size), ...(await startApps(box)) } as Hub;
    const fleet = await haulier(hub);
    const probes = [
      ...commandProbes(hub, fleet),
      ...railProbes(hub),
      ...seaProbes(hub),
      ...viewProbes(hub),
      ...roadProbes(hub, fleet),
      ...appProbes(hub, browser),
    ];
    requireAllRoutes(probes.map(({ name }) => name));
    const timings: Timing[] = [];
    for (const probe of probes) {
      const ms = await time(probe, rounds);
      console.error(`${size}× ${probe.name}: ${ms.toFixed(0)} ms`);
      timings.push({ name: probe.name, work: probe.work, ms });
    }
    return timings;
  } finally {
    await browser.close();
    await box.close();
  }
}

async function startApps(box: Sandbox): Promise<object> {
  const { database, topics } = box.config;
  const sources = [
    { sourceFamily: 'TACHOGRAPH_DB', url: database.url },
    { sourceFamily: 'YELLOWFOX_DB', url: yellowFoxUrl(database.url) },
  ];
  const archived = [topics.trainEvents, topics.runtimeEvents].map(({ name }) => ({ topic: name }));
  const settings = { road: { sources }, views: { topics: archived } };
  const started = APP_NAMES.map(async (name) => [APPS[name], await box.start(name, settings)] as const);
  return Object.fromEntries(await Promise.all(started));
}

async function time({ name, before, run, once }: Probe, rounds: number): Promise<number> {
  await before?.();
  const runs: number[] = [];
  do {
    const { wallSeconds } = await measureHere(run).catch((cause: unknown) => {
      throw new Error(`${name} failed`, { cause });
    });
    runs.push(wallSeconds);
  } while (!once && runs.length < rounds && runs.reduce((a, b) => a + b) < REPEAT_SECONDS);
  return 1000 * median(runs);
}
