import { type AppName, mergeSettings, type Settings } from '@trimodal/config';
import { eventually } from '../kit/eventually';
import type { FaultProxy } from '../kit/proxy';
import type { RunningApp } from '../kit/running-app';
import { Sandbox } from '../kit/sandbox';

export const SESSION_TIMEOUT_MS = 6000;
const REPLICAS = 2;
/** Short, so that faults meet flushes and a dead replica's partitions move soon. */
const SETTINGS = { kafka: { sessionTimeout: `${SESSION_TIMEOUT_MS}ms` }, views: { flushInterval: '2s' } };

export interface HubOptions {
  apps: AppName[];
  /** The addresses of Kafka, PostgreSQL and S3. Default: those of Jest's global set-up. */
  services?: Settings;
  settings?: Settings;
  /** Another build's `main.js`, by app. */
  builds?: Partial<Record<AppName, string>>;
}

export type Link = 'kafka' | 'database' | 's3';

/** The built apps, two replicas each, on links that can be broken. */
export class Hub {
  readonly box: Sandbox;
  readonly links = {} as Record<Link, FaultProxy>;
  /** Replicas that ended when nobody had told them to. */
  readonly crashed: RunningApp[] = [];
  private readonly running = new Set<RunningApp>();
  private throughLinks: Settings = {};
  private calls = 0;

  constructor(private readonly options: HubOptions) {
    this.box = new Sandbox(mergeSettings(SETTINGS, options.settings ?? {}), options.services);
  }

  async open(): Promise<void> {
    await this.box.open();
    for (const link of ['kafka', 'database', 's3'] as const) {
      const { proxy, settings } = await this.box.proxy(link);
      this.links[link] = proxy;
      this.throughLinks = mergeSettings(this.throughLinks, settings);
    }
    this.restore();
    await this.ready();
  }

  replicas(name: AppName): RunningApp[] {
    return [...this.running].filter((app) => app.name === name);
  }

  /** Takes the replicas in turn, as a load balancer that checks nobody's health would. */
  pick(name: AppName): RunningApp | undefined {
    const listening = this.replicas(name).filter(({ url }) => url);
    return listening[this.calls++ % listening.length];
  }

  /** Starts replicas until there are `count`, and does not wait for them. */
  scaleUp(name: AppName, count: number): void {
    while (this.replicas(name).length < count) {
      const app = this.box.launch(name, this.throughLinks, { main: this.options.builds?.[name] });
      this.running.add(app);
      app.listening().catch(() => undefined);
      void app.exited.then(() => this.running.delete(app) && this.crashed.push(app));
    }
  }

  async stop(apps: RunningApp[], signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    for (const app of apps) this.running.delete(app);
    await Promise.all(apps.map((app) => app.stop(signal)));
  }

  restore(): void {
    for (const name of this.options.apps) this.scaleUp(name, REPLICAS);
  }

  async ready(): Promise<void> {
    await Promise.all([...this.running].map(async (app) => (await app.listening()).logged('Ready')));
  }

  /** Resolves once a group has committed all that its topic holds. */
  async caughtUp(group: string, topic: { name: string }): Promise<void> {
    const { kafka } = this.box;
    await eventually(async () => {
      const partitions = await kafka.offsets.progress(kafka.groupName(group), topic.name);
      if (partitions.some(({ next, end }) => next < end))
        throw new Error(`${group} is behind: ${JSON.stringify(partitions)}`);
    });
  }

  async close(): Promise<void> {
    this.running.clear();
    await this.box.close();
  }
}
