import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type AppName, NODE_FLAGS } from '@trimodal/config';
import { eventually } from './eventually';
import { askJson } from './http';
import { cleanEnvironment, ROOT } from './programs';

export interface LogLine {
  level: string;
  msg: string;
  [field: string]: unknown;
}

/** A built app in a process of its own. */
export class RunningApp {
  readonly logs: LogLine[] = [];
  /** Resolves to the exit code. */
  readonly exited: Promise<number | null>;
  url = '';
  stderr = '';
  private readonly child: ChildProcess;

  constructor(
    readonly name: AppName,
    env: Record<string, string>,
    main = join(ROOT, 'dist', name, 'main.js'),
  ) {
    this.child = spawn(process.execPath, [...NODE_FLAGS, main], {
      env: { ...cleanEnvironment(), ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child.stderr!.on('data', (chunk: Buffer) => (this.stderr += chunk.toString()));
    createInterface({ input: this.child.stdout! }).on('line', (line) => {
      // A kill can tear the last line.
      if (line.endsWith('}')) this.logs.push(JSON.parse(line) as LogLine);
    });
    this.exited = once(this.child, 'close').then(() => this.child.exitCode);
  }

  get pid(): number {
    return this.child.pid!;
  }

  /** The first log line with this message. Rejects if the app exits without it. */
  async logged(message: string): Promise<LogLine> {
    const line = await eventually(() => {
      const found = this.logs.find(({ msg }) => msg === message);
      if (found || this.child.stdout!.closed) return found;
      throw new Error(`${this.name} has not logged "${message}":\n${this.report()}`);
    });
    if (!line) throw new Error(`${this.name} exited:\n${this.report()}`);
    return line;
  }

  async listening(): Promise<this> {
    this.url = (await this.logged('Listening')).url as string;
    return this;
  }

  fetch(path: string, init?: RequestInit): Promise<Response> {
    return fetch(this.url + path, init);
  }

  json<T>(path: string, body?: object): Promise<T> {
    return askJson(this.url + path, JSON.stringify(body));
  }

  /** The sum of a Prometheus metric's series that have all of `labels`. */
  async metric(name: string, labels: Record<string, string> = {}): Promise<number> {
    const lines = (await (await this.fetch('/metrics')).text()).split('\n');
    return lines
      .filter((line) => line.split(/[{ ]/)[0] === name)
      .filter((line) =>
        Object.entries(labels).every(([label, value]) => line.includes(`${label}="${value}"`)),
      )
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM'): Promise<number | null> {
    this.signal(signal);
    return this.exited;
  }

  private report(): string {
    return [...this.logs.slice(-10).map((line) => JSON.stringify(line)), this.stderr].join('\n');
  }
}
