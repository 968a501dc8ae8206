import { type Batch, type IncomingRecord, isUnseen, type Position } from '@trimodal/kafka';
import type { ArchiveRule } from '../archive/archived-topics';
import { HOUR_MS, hourOf, objectKey } from '../archive/layout';
import { lineWriter } from '../archive/lines';
import { screenRecord } from '../archive/screen-record';
import type { Lines } from '../staging/segment';

/** The records of a batch that belong in one object, each with its line. */
export interface Share {
  key: string;
  dropped: boolean;
  records: IncomingRecord[];
  lines: string[];
}

export function sortBatch({ topic, partition, records }: Batch, rule: ArchiveRule): Share[] {
  const writeLine = lineWriter(partition);
  const [kept, dropped] = [new Map<number, Share>(), new Map<number, Share>()];
  for (const record of records) {
    const screened = screenRecord(record, rule);
    const shares = screened.dropped ? dropped : kept;
    const hour = Math.floor(screened.timeMs / HOUR_MS);
    let share = shares.get(hour);
    if (!share) {
      const tree = { topic, dropped: shares === dropped };
      share = {
        key: objectKey(tree, hourOf(screened.timeMs), partition),
        dropped: tree.dropped,
        records: [],
        lines: [],
      };
      shares.set(hour, share);
    }
    share.records.push(record);
    share.lines.push(writeLine(record, screened));
  }
  return [...kept.values(), ...dropped.values()];
}

/** What is new in a share for a bucket that has got to `seen`. Undefined if nothing is. */
export function unseenLines({ records, lines }: Share, seen: Position | undefined): Lines | undefined {
  const start = records.findIndex((record) => isUnseen(record, seen));
  if (start < 0) return undefined;
  const { offset, appendedAtMs } = records[start];
  return {
    first: { offset, appendedAtMs },
    text: lines.slice(start).join(''),
    events: records.length - start,
    end: {
      nextOffset: records.at(-1)!.offset + 1,
      appendedAtMs: records.reduce((newest, record) => Math.max(newest, record.appendedAtMs), 0),
    },
  };
}
