import { byStart, formatInstant, gapsIn, SECOND_MS } from '@trimodal/processing';
import type { FileSummary } from '@trimodal/tachograph';
import type { Downloads } from './responses';

export type Download = Pick<FileSummary, 'downloadedAt' | 'coveredFrom' | 'coveredTo'>;

/** A unit's day may end at 23:59:59. */
const LONGEST_SEAM_MS = SECOND_MS;

export function downloadsOf(files: readonly Download[], intervalMs: number): Downloads {
  const lastMs = Math.max(...files.map(({ downloadedAt }) => Date.parse(downloadedAt ?? '') || -Infinity));
  const covered = files
    .map((file) => ({ startMs: Date.parse(file.coveredFrom ?? ''), endMs: Date.parse(file.coveredTo ?? '') }))
    .filter(({ startMs, endMs }) => startMs <= endMs)
    .sort(byStart);
  const gaps =
    covered.length > 1
      ? gapsIn({ startMs: covered[0].startMs, endMs: covered.at(-1)!.startMs }, covered)
      : [];
  return {
    downloadCount: files.length,
    lastDownloadAt: Number.isFinite(lastMs) ? formatInstant(lastMs) : null,
    nextDownloadDueAt: Number.isFinite(lastMs) ? formatInstant(lastMs + intervalMs) : null,
    gaps: gaps
      .filter(({ startMs, endMs }) => endMs - startMs > LONGEST_SEAM_MS)
      .map(({ startMs, endMs }) => ({ from: formatInstant(startMs), to: formatInstant(endMs) })),
  };
}
