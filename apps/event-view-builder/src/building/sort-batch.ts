import { type Batch, isUnseen, type Position } from '@trimodal/kafka';
import { HOUR_MS } from '@trimodal/processing/time';
import type { ArchiveRule } from '../archive/archived-topics';
import { hourOf, objectKey } from '../archive/layout';
import type { LineWriter } from '../archive/lines';
import { type Screened, screenRecord } from '../archive/screen-record';
import type { Lines } from '../staging/segment';

/** The records of a batch that belong in one object. */
export interface Share {
  key: string;
  partition: number;
  dropped: boolean;
  entries: Screened[];
}

export function sortBatch({ topic, partition, records }: Batch, rule: ArchiveRule): Share[] {
  const [kept, dropped] = [new Map<number, Share>(), new Map<number, Share>()];
  for (const record of records) {
    const screened = screenRecord(record, rule);
    const shares = screened.dropped ? dropped : kept;
    const hour = Math.floor(screened.timeMs / HOUR_MS);
    let share = shares.get(hour);
    if (!share) {
      const tree = { topic, dropped: shares === dropped };
      const key = objectKey(tree, hourOf(screened.timeMs), partition);
      shares.set(hour, (share = { key, partition, dropped: tree.dropped, entries: [] }));
    }
    share.entries.push(screened);
  }
  return [...kept.values(), ...dropped.values()];
}

/** What is new in a share for a bucket that has got to `seen`. Undefined if nothing is. */
export function unseenLines(
  { partition, entries }: Share,
  seen: Position | undefined,
  writer: LineWriter,
): Lines | undefined {
  const start = entries.findIndex(({ record }) => isUnseen(record, seen));
  if (start < 0) return undefined;
  const { offset, appendedAtMs } = entries[start].record;
  return {
    first: { offset, appendedAtMs },
    data: writer.write(partition, entries.slice(start)),
    events: entries.length - start,
    end: {
      nextOffset: entries.at(-1)!.record.offset + 1,
      appendedAtMs: entries.reduce((newest, { record }) => Math.max(newest, record.appendedAtMs), 0),
    },
  };
}
