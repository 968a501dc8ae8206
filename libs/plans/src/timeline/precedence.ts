import { SOURCE_FAMILIES, SOURCE_KINDS } from '@trimodal/events';
import {
  byStart,
  clip,
  compareText,
  downloadTimeMs,
  gapsIn,
  groupBy,
  overlapping,
} from '@trimodal/processing';
import type { SourceInterval, Suppressed } from './timeline';

export interface Resolved<Interval extends SourceInterval> {
  /** In time order and never overlapping: each interval cut to the time that it won. */
  pieces: Interval[];
  suppressed: Suppressed<Interval>[];
}

export type SuppressionReason = 'BETTER_SOURCE_KIND' | 'NEWER_DOWNLOAD' | 'SAME_RANK';

/**
 * Gives each moment to one interval. Card beats vehicle unit beats telematics, the newer download beats the
 * older, and a lower source fills only the gaps.
 */
export function applyPrecedence<Interval extends SourceInterval>(
  intervals: readonly Interval[],
): Resolved<Interval> {
  const suppressed: Suppressed<Interval>[] = [];
  let pieces: Interval[] = [];
  for (const rank of ranksOf(intervals)) {
    const won: Interval[] = [];
    for (const interval of withoutOwnOverlaps(rank, suppressed)) {
      const winners = overlapping(pieces, interval);
      for (const winner of winners) suppressed.push(lossOf(interval, winner));
      for (const gap of gapsIn(interval, winners)) won.push(clip(interval, gap));
    }
    pieces = pieces.concat(won).sort(byStart);
  }
  return { pieces, suppressed: suppressed.sort(byStart) };
}

export function suppressionReason({ loser, winner }: Suppressed<SourceInterval>): SuppressionReason {
  if (loser.sourceKind !== winner.sourceKind) return 'BETTER_SOURCE_KIND';
  return loser.downloadLastRecordAt === winner.downloadLastRecordAt ? 'SAME_RANK' : 'NEWER_DOWNLOAD';
}

/** The intervals of each download of each source, the best first. Family and provider only make it repeatable. */
function ranksOf<Interval extends SourceInterval>(intervals: readonly Interval[]): Interval[][] {
  const fields = ['sourceKind', 'downloadLastRecordAt', 'sourceFamily', 'provider'] as const;
  const ranks = fields.reduce(
    (groups, field) => groups.flatMap((group) => [...groupBy(group, (interval) => interval[field]).values()]),
    [[...intervals]],
  );
  return ranks.sort(
    ([a], [b]) =>
      SOURCE_KINDS.indexOf(a.sourceKind) - SOURCE_KINDS.indexOf(b.sourceKind) ||
      downloadTimeMs(b.downloadLastRecordAt) - downloadTimeMs(a.downloadLastRecordAt) ||
      SOURCE_FAMILIES.indexOf(a.sourceFamily) - SOURCE_FAMILIES.indexOf(b.sourceFamily) ||
      compareText(a.provider, b.provider),
  );
}

/** Where one source overlaps itself, as when a clock was set back, what started first keeps its time. */
function withoutOwnOverlaps<Interval extends SourceInterval>(
  rank: Interval[],
  suppressed: Suppressed<Interval>[],
): Interval[] {
  const kept: Interval[] = [];
  for (const interval of rank.sort(byStart)) {
    const last = kept.at(-1);
    if (!last || last.endMs <= interval.startMs) {
      kept.push(interval);
      continue;
    }
    for (const winner of overlapping(kept, interval)) suppressed.push(lossOf(interval, winner));
    if (interval.endMs > last.endMs) kept.push({ ...interval, startMs: last.endMs });
  }
  return kept;
}

function lossOf<Interval extends SourceInterval>(loser: Interval, winner: Interval): Suppressed<Interval> {
  const startMs = Math.max(loser.startMs, winner.startMs);
  return { startMs, endMs: Math.min(loser.endMs, winner.endMs), loser, winner };
}
