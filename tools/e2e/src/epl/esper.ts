import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { jdkTool, mavenClassPath } from '@trimodal/cli/stack';
import { ROOT } from '../kit/programs';

const HERE = join(ROOT, 'tools', 'e2e', 'src', 'epl');
const EVENTS_PER_LOAD = 10_000;

export interface EsperRow {
  statement: string;
  /** The index of the event that caused it. */
  on: number;
  row: object;
}

interface Answer {
  error?: string;
  rowCount: number;
  rows: EsperRow[];
}

/** Esper 9 in a JVM of its own. It listens to every statement that has a name. */
export class Esper {
  private readonly answers: AsyncIterator<string, undefined>;

  private constructor(private readonly jvm: ChildProcessByStdio<Writable, Readable, null>) {
    this.answers = createInterface(jvm.stdout)[Symbol.asyncIterator]();
  }

  static async start(jvmOptions: string[] = []): Promise<Esper> {
    const classPath = await mavenClassPath('esper', join(HERE, 'pom.xml'));
    const args = [...jvmOptions, '-cp', classPath, join(HERE, 'EsperRunner.java')];
    return new Esper(spawn(await jdkTool('java'), args, { stdio: ['pipe', 'pipe', 'inherit'] }));
  }

  get pid(): number {
    return this.jvm.pid!;
  }

  /** Replaces what was deployed, and readies the events. */
  async deploy(files: string[], eventType: string, events: readonly object[]): Promise<void> {
    await this.ask({ command: 'deploy', files, eventType });
    for (let from = 0; from < events.length; from += EVENTS_PER_LOAD) {
      await this.ask({ command: 'load', events: events.slice(from, from + EVENTS_PER_LOAD) });
    }
  }

  async sendAndKeepRows(): Promise<EsperRow[]> {
    return (await this.ask({ command: 'send', keepRows: true })).rows;
  }

  async sendAndCountRows(): Promise<number> {
    return (await this.ask({ command: 'send' })).rowCount;
  }

  async stop(): Promise<void> {
    this.jvm.stdin.end();
    if (this.jvm.exitCode === null && this.jvm.signalCode === null) await once(this.jvm, 'exit');
  }

  private async ask(command: object): Promise<Answer> {
    this.jvm.stdin.write(`${JSON.stringify(command)}\n`);
    const { value } = await this.answers.next();
    if (value === undefined) throw new Error('Esper has ended');
    const answer = JSON.parse(value) as Answer;
    if (answer.error) throw new Error(`Esper: ${answer.error}`);
    return answer;
  }
}
