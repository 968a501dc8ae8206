import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { eventually } from './eventually';
import { cleanEnvironment, ROOT } from './programs';

/** A Node program that runs until it is stopped. */
export class Background {
  readonly lines: string[] = [];
  stderr = '';
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;

  constructor(args: string[], env: Record<string, string> = {}) {
    this.child = spawn(process.execPath, args, { cwd: ROOT, env: { ...cleanEnvironment(), ...env } });
    createInterface({ input: this.child.stdout! }).on('line', (line) => this.lines.push(line));
    this.child.stderr!.on('data', (chunk: Buffer) => (this.stderr += chunk.toString()));
    this.closed = once(this.child, 'close');
  }

  said(pattern: RegExp): Promise<RegExpExecArray> {
    return eventually(() => {
      const match = pattern.exec(this.stderr);
      if (!match) throw new Error(`Nothing like ${pattern} in: ${this.stderr}`);
      return match;
    });
  }

  /** Presses Ctrl-C, and gives the exit code. */
  async stop(): Promise<number | null> {
    this.child.kill('SIGINT');
    await this.closed;
    return this.child.exitCode;
  }
}
