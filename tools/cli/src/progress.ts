import { SingleBar } from 'cli-progress';

export interface Progress {
  advance(by?: number): void;
  stop(): void;
}

/** A bar on standard error (a counter, when the total is unknown). It stays silent where that is no terminal. */
export function startProgress(unit: string, total?: number): Progress {
  const bar = new SingleBar({
    format: total === undefined ? `{value} ${unit}` : `{bar} {percentage}%  {value}/{total} ${unit}`,
    clearOnComplete: true,
  });
  bar.start(total ?? Number.MAX_SAFE_INTEGER, 0);
  return { advance: (by = 1) => bar.increment(by), stop: () => bar.stop() };
}
