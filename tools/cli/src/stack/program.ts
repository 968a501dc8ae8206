import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, createReadStream, fstatSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { tether } from './toolchain/processes';

const READY_POLL_MS = 100;
const STOP_GRACE_MS = 45_000;

export interface ProgramSpec {
  name: string;
  command: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  user?: { uid: number; gid: number };
  /** The file that its output is appended to. */
  log: string;
  /** Throws, with the reason, until the program can serve. */
  expectReady(): Promise<unknown>;
  /** Asks for an orderly stop. The default is SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** How long an orderly stop may take. */
  stopGraceMs?: number;
  /** Ends it at once, as a crash would. The default is SIGKILL. */
  killSignal?: NodeJS.Signals;
}

/** A server process that can be started again after it has ended, and that never outlives this process. */
export class Program {
  /** Settles, with the cause, when the latest run ends. */
  ended: Promise<string> = Promise.resolve('never started');
  private child?: ChildProcess;

  constructor(readonly spec: ProgramSpec) {}

  /** Undefined while it is not running. */
  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves once the program is ready, and rejects with its last words if it ends before that. */
  async start(): Promise<void> {
    const logOffset = this.child ? undefined : this.spawn();
    while (this.child) {
      if ((await this.whyUnready()) === undefined && this.child) return;
      await sleep(READY_POLL_MS);
    }
    const { name, log } = this.spec;
    const lastWords = lastMessage(await text(createReadStream(log, { start: logOffset })));
    throw new Error(`${name} did not start (${await this.ended}): ${lastWords} (see ${log})`);
  }

  async whyUnready(): Promise<string | undefined> {
    try {
      await this.spec.expectReady();
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** Stops it in order, or by force if that takes too long. */
  async stop(): Promise<void> {
    this.signal(this.spec.stopSignal ?? 'SIGTERM');
    this.signal('SIGCONT');
    const force = setTimeout(() => this.signal('SIGKILL'), this.spec.stopGraceMs ?? STOP_GRACE_MS);
    await this.ended;
    clearTimeout(force);
  }

  async kill(): Promise<void> {
    this.signal(this.killSignal);
    this.signal('SIGCONT');
    await this.ended;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** SIGSTOP and SIGCONT, for instance, pause it and wake it. */
  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  private get killSignal(): NodeJS.Signals {
    return this.spec.killSignal ?? 'SIGKILL';
  }

  /** Gives the offset in the log at which this run's output begins. */
  private spawn(): number {
    const { command, args, env, user, log } = this.spec;
    mkdirSync(dirname(log), { recursive: true, mode: 0o700 });
    const output = openSync(log, 'a');
    const logOffset = fstatSync(output).size;
    // Detached, it does not get the terminal's Ctrl-C, so its owner chooses the order of stopping.
    const child = spawn(command, args, { env, ...user, detached: true, stdio: ['ignore', output, output] });
    closeSync(output);

    this.child = tether(child, this.killSignal);
    this.ended = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once('error', (error) => resolve(error.message));
    }).finally(() => (this.child = undefined));
    return logOffset;
  }
}

/** The last line that names a failure, or else the last line, leaving out the frames of stack traces. */
function lastMessage(output: string): string {
  const messages = output.split('\n').filter((line) => /^[^\s}]/.test(line));
  return messages.findLast((line) => /error|fatal|exception/i.test(line)) ?? messages.at(-1) ?? 'no output';
}
