import { isUtf8 } from 'node:buffer';
import type { IncomingRecord } from '@trimodal/kafka';
import { readIsoTime } from '@trimodal/processing/iso-time';
import { HOUR_MS } from '@trimodal/processing/time';
import type { ArchiveRule } from './archived-topics';

export type DropReason = 'unparsable' | 'no-time' | 'late' | 'from-the-future';

export interface Screened {
  record: IncomingRecord;
  /** The time that gives the record its hour: the event's own, or for a dropped record its append time. */
  timeMs: number;
  /** The event as it was sent, on one line. Absent if the record is not a JSON object. */
  json?: Buffer;
  dropped?: DropReason;
}

const MAX_AHEAD_MS = HOUR_MS;
/** Some platforms write the year 1 for a time that was never set. */
const EARLIEST_MS = Date.UTC(1000, 0);

/** Judges by the append time and never by the clock, so a record read a day late gets the same answer. */
export function screenRecord(record: IncomingRecord, { scanner, latenessMs }: ArchiveRule): Screened {
  const { value, appendedAtMs } = record;
  if (!value || !isUtf8(value) || !scanner.scan(value))
    return { record, timeMs: appendedAtMs, json: undefined, dropped: 'unparsable' };
  // The bytes are kept, since parsing the event and writing it out again would round large numbers.
  const json = scanner.hasLineBreak ? Buffer.from(value.toString().replace(/[\r\n]/g, ' ')) : value;

  const timeMs = readIsoTime(scanner.text ?? '') ?? NaN;
  const dropped = timeMs >= EARLIEST_MS ? judge(appendedAtMs - timeMs, latenessMs) : 'no-time';
  return { record, timeMs: dropped ? appendedAtMs : timeMs, json, dropped };
}

function judge(ageMs: number, latenessMs: number): DropReason | undefined {
  if (ageMs > latenessMs) return 'late';
  return -ageMs > MAX_AHEAD_MS ? 'from-the-future' : undefined;
}
