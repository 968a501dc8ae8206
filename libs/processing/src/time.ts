export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The time from `startMs` up to, but not including, `endMs`. Both are milliseconds since 1970. */
export interface Span {
  startMs: number;
  endMs: number;
}

/** Of two ISO 8601 times. */
export function spanOf({ from, to }: { from: string; to: string }): Span {
  return { startMs: Date.parse(from), endMs: Date.parse(to) };
}

export function lengthMs(span: Span): number {
  return span.endMs - span.startMs;
}

export function byStart(a: Span, b: Span): number {
  return a.startMs - b.startMs;
}

export function contains(span: Span, atMs: number): boolean {
  return atMs >= span.startMs && atMs < span.endMs;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.startMs < b.endMs && b.startMs < a.endMs;
}

/** Unlike overlapping, this holds for an instant at the window's very start. */
export function touches(span: Span, window: Span): boolean {
  return span.startMs < window.endMs && span.endMs >= window.startMs;
}

export function overlapMs(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.endMs, b.endMs) - Math.max(a.startMs, b.startMs));
}

export function widened({ startMs, endMs }: Span, beforeMs: number, afterMs = beforeMs): Span {
  return { startMs: startMs - beforeMs, endMs: endMs + afterMs };
}

/** The part of `span` inside `bounds`, which it must overlap. */
export function clip<T extends Span>(span: T, bounds: Span): T {
  if (span.startMs >= bounds.startMs && span.endMs <= bounds.endMs) return span;
  return {
    ...span,
    startMs: Math.max(span.startMs, bounds.startMs),
    endMs: Math.min(span.endMs, bounds.endMs),
  };
}

/** The index of the first item that passes, or the length. Every item after one that passes must pass too. */
export function firstIndexWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Those of `spans` that overlap `bounds`, uncut. `spans` are in time order and do not overlap each other. */
export function overlapping<T extends Span>(spans: readonly T[], bounds: Span): T[] {
  return spans.slice(
    firstIndexWhere(spans, (span) => span.endMs > bounds.startMs),
    firstIndexWhere(spans, (span) => span.startMs >= bounds.endMs),
  );
}

/** The parts of `bounds` that none of `spans` covers. `spans` are in the order of their starts. */
export function gapsIn(bounds: Span, spans: readonly Span[]): Span[] {
  const gaps: Span[] = [];
  let coveredToMs = bounds.startMs;
  for (const span of spans) {
    if (span.startMs >= bounds.endMs) break;
    if (span.startMs > coveredToMs) gaps.push({ startMs: coveredToMs, endMs: span.startMs });
    coveredToMs = Math.max(coveredToMs, span.endMs);
  }
  if (coveredToMs < bounds.endMs) gaps.push({ startMs: coveredToMs, endMs: bounds.endMs });
  return gaps;
}
