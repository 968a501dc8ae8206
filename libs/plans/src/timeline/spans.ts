import type { RuntimeEvent } from '@trimodal/events';
import {
  byStart,
  clip,
  firstIndexWhere,
  gapsIn,
  lengthMs,
  overlapMs,
  overlapping,
  type Span,
} from '@trimodal/processing';
import { sumOf } from '../lists';

export const ALL_TIME: Span = { startMs: -Infinity, endMs: Infinity };

/** Joins the spans that touch, overlap or are at most `maxGapMs` apart. They are in the order of their starts. */
export function joined(spans: readonly Span[], maxGapMs = 0): Span[] {
  const runs: Span[] = [];
  for (const { startMs, endMs } of spans) {
    const run = runs.at(-1);
    if (run && startMs - run.endMs <= maxGapMs) run.endMs = Math.max(run.endMs, endMs);
    else runs.push({ startMs, endMs });
  }
  return runs;
}

/** From the start of the first span to the end of the last. */
export function extentOf(spans: readonly Span[]): Span {
  return { startMs: spans[0].startMs, endMs: spans[spans.length - 1].endMs };
}

/** From the first of some events to the last. */
export function spanOfEvents(ordered: readonly RuntimeEvent[]): Span {
  return { startMs: ordered[0].occurredAtMs, endMs: ordered[ordered.length - 1].occurredAtMs };
}

export function totalMs(spans: readonly Span[]): number {
  return sumOf(spans, lengthMs);
}

// From here on, each list is in time order and without overlaps.

export function timeInside(spans: readonly Span[], outer: Span): number {
  let ms = 0;
  const first = firstIndexWhere(spans, (span) => span.endMs > outer.startMs);
  for (let i = first; i < spans.length && spans[i].startMs < outer.endMs; i++)
    ms += overlapMs(spans[i], outer);
  return ms;
}

/** The parts of `spans` that one of `others` covers. */
export function within<T extends Span>(spans: readonly T[], others: readonly Span[]): T[] {
  return spans.flatMap((span) => overlapping(others, span).map((other) => clip(span, other)));
}

/** The parts of `spans` that none of `others` covers. */
export function without<T extends Span>(spans: readonly T[], others: readonly Span[]): T[] {
  return spans.flatMap((span) => gapsIn(span, overlapping(others, span)).map((gap) => clip(span, gap)));
}

/** Each list fills only the time that the earlier ones leave open. */
export function layered<T extends Span>(...lists: (readonly T[])[]): T[] {
  return lists.reduce<T[]>((above, list) => above.concat(without(list, above)).sort(byStart), []);
}

/** The items from the start to the end of a span, both included. */
export function during<T extends { atMs: number }>(items: readonly T[], { startMs, endMs }: Span): T[] {
  return items.slice(
    firstIndexWhere(items, (item) => item.atMs >= startMs),
    firstIndexWhere(items, (item) => item.atMs > endMs),
  );
}
