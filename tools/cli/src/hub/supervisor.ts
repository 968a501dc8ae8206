import { setTimeout as sleep } from 'node:timers/promises';
import type { Program } from '../stack/program';
import type { PartStatus } from './status';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 30_000;
/** A part that has run for this long is no longer crashing in a loop. */
const STEADY_MS = 60_000;

export interface Part {
  program: Program;
  address: string;
}

/** Starts parts in stages, restarts those that crash, and stops the stages in reverse order. */
export class Supervisor {
  private readonly stages: Part[][] = [];
  private readonly restarts = new Map<Program, number>();
  private readonly stopping = new AbortController();

  constructor(private readonly report: (line: string) => void) {}

  /** Resolves once all of these are ready. One that fails to start is an error, and is not tried again. */
  async start(stage: Part[]): Promise<void> {
    this.stopping.signal.throwIfAborted();
    this.stages.push(stage);
    await Promise.all(
      stage.map(async ({ program }) => {
        await program.start();
        void this.keepRunning(program);
      }),
    );
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    for (const stage of this.stages.toReversed()) {
      await Promise.all(stage.map(({ program }) => program.stop()));
    }
  }

  status(): Promise<PartStatus[]> {
    const statusOf = async ({ program, address }: Part): Promise<PartStatus> => ({
      name: program.spec.name,
      address,
      pid: program.pid,
      restarts: this.restarts.get(program) ?? 0,
      problem: program.pid === undefined ? `stopped (${await program.ended})` : await program.whyUnready(),
    });
    return Promise.all(this.stages.toReversed().flat().map(statusOf));
  }

  private async keepRunning(program: Program): Promise<void> {
    const { name, log } = program.spec;
    const { signal } = this.stopping;
    let delayMs = FIRST_RETRY_MS;
    for (;;) {
      const readyAt = Date.now();
      const cause = await program.ended;
      if (signal.aborted) return;
      this.report(`${name} stopped (${cause}), and is being restarted. See ${log}`);

      if (Date.now() - readyAt > STEADY_MS) delayMs = FIRST_RETRY_MS;
      await sleep(delayMs, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      delayMs = Math.min(2 * delayMs, LAST_RETRY_MS);

      this.restarts.set(program, (this.restarts.get(program) ?? 0) + 1);
      await program.start().then(
        () => this.report(`${name} is ready again.`),
        // The next round reports it.
        () => undefined,
      );
    }
  }
}
