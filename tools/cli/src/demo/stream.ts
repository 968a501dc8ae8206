/** Whole seconds. The end is left out. */
export interface Period {
  fromMs: number;
  toMs: number;
}

/**
 * One kind of generated traffic. What happens in a period follows from the clock alone, so the demo can stop at
 * any time and later go on from there.
 */
export interface Stream {
  name: string;
  /** How far back a new demo begins, and how much of a long pause is made up for. */
  pastMs: number;
  everyMs: number;
  send(period: Period): Promise<void>;
}

export function isWithin(atMs: number, { fromMs, toMs }: Period): boolean {
  return atMs >= fromMs && atMs < toMs;
}

/** The times in the period that lie a whole number of steps from `phaseMs`. */
export function ticksIn({ fromMs, toMs }: Period, stepMs: number, phaseMs = 0): number[] {
  const firstMs = Math.ceil((fromMs - phaseMs) / stepMs) * stepMs + phaseMs;
  return Array.from({ length: Math.ceil((toMs - firstMs) / stepMs) }, (_, index) => firstMs + index * stepMs);
}

export function iso(atMs: number): string {
  return new Date(atMs).toISOString();
}
