// Other processes are measured through /proc, so the benchmarks need Linux.
import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Sample } from './benchmark';

export type Cost = Omit<Sample, 'items'>;

const TICKS_PER_SECOND = 100;

/** User and system time: of the process itself, or of its children that have ended. */
function cpuSecondsOf(pid: number, whose: 'own' | 'children' = 'own'): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
  const at = whose === 'own' ? 11 : 13;
  return (Number(fields[at]) + Number(fields[at + 1])) / TICKS_PER_SECOND;
}

/** With all its descendants, living or ended. PostgreSQL has a process for each connection. */
export function familyCpuSeconds(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const own = cpuSecondsOf(pid) + cpuSecondsOf(pid, 'children');
  return children.reduce((sum, child) => sum + familyCpuSeconds(Number(child)), own);
}

function peakMbOf(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
}

async function timed(cpuSeconds: () => number, work: () => unknown): Promise<Cost> {
  const [cpuBefore, startedAt] = [cpuSeconds(), performance.now()];
  await work();
  return { wallSeconds: (performance.now() - startedAt) / 1000, cpuSeconds: cpuSeconds() - cpuBefore };
}

/** What `work` costs this process. */
export function measureHere(work: () => unknown): Promise<Cost> {
  return timed(() => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  }, work);
}

/** What a running server spends while `work` goes on. The peak is that of its whole life. */
export async function measureServer(pid: number, work: () => unknown): Promise<Cost> {
  return { ...(await timed(() => cpuSecondsOf(pid), work)), peakMb: peakMbOf(pid) };
}

/** What a program costs from start to end. Rejects if it fails. */
export async function measureProgram(
  command: string,
  args: string[],
  options: SpawnOptions = {},
): Promise<Cost> {
  let peakMb = 0;
  const cost = await timed(
    () => cpuSecondsOf(process.pid, 'children'),
    async () => {
      const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'], ...options });
      const watch = setInterval(() => (peakMb = Math.max(peakMb, peakMbOf(child.pid!))), 25);
      await once(child, 'exit').finally(() => clearInterval(watch));
      if (child.exitCode !== 0)
        throw new Error(`${command} ended with ${child.exitCode ?? child.signalCode}`);
    },
  );
  return { ...cost, peakMb };
}
