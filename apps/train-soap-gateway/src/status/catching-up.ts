import type { Extent, Position } from '@trimodal/kafka';

/** Where the projection stood, by partition, and where the topic ended a moment later. */
export interface Progress {
  positions: Map<number, Position>;
  extents: Extent[];
}

/** Whether the projection has stored all that the topic held when it had the extents `target`. */
export function hasReached({ positions, extents }: Progress, target: Extent[]): boolean {
  return target.every(({ partition, start, end }) => {
    const next = positions.get(partition)?.nextOffset ?? 0;
    // A position beyond the topic's end belongs to a topic that was deleted, and says nothing of this one.
    return start === end || (next >= end && next <= extents[partition]?.end);
  });
}

/** Lets callers share runs of `look`, but only a run that begins after their call. */
export function sharingFreshRuns<T>(look: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      const run = look();
      running = run.catch(() => undefined);
      return run;
    }));
}
