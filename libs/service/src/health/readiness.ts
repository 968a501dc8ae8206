import { Injectable } from '@nestjs/common';

/** Shorter than a probe's usual timeout, so that a hung dependency still gets named. */
const CHECK_TIMEOUT_MS = 3000;

/** What `/ready` asks. Kafka is always checked; an app adds what else it cannot take traffic without. */
@Injectable()
export class Readiness {
  private readonly checks = new Map<string, () => Promise<unknown>>();
  private readonly stopper = new AbortController();

  /** Aborts when shutdown begins: the time to end streams and waits that would hold it up. */
  readonly stopping = this.stopper.signal;

  require(dependency: string, check: () => Promise<unknown>): void {
    this.checks.set(dependency, check);
  }

  beginShutdown(): void {
    this.stopper.abort();
  }

  /** Why the app cannot take traffic. Empty when it can. */
  async problems(): Promise<Problem[]> {
    if (this.stopping.aborted) return [{ summary: 'shutting down' }];
    const results = await Promise.all(
      [...this.checks].map(([dependency, check]) => probe(dependency, check)),
    );
    return results.filter((problem) => problem !== undefined);
  }
}

export interface Problem {
  /** Fit for anybody to read. */
  summary: string;
  /** For the log: it may name hosts and users. */
  detail?: string;
}

function probe(dependency: string, check: () => Promise<unknown>): Promise<Problem | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, CHECK_TIMEOUT_MS, { summary: `${dependency} does not answer` });
    check()
      .then(
        () => resolve(undefined),
        (error: Error) => resolve({ summary: `${dependency} is not available`, detail: error.message }),
      )
      .finally(() => clearTimeout(timer));
  });
}
