import { isUtf8 } from 'node:buffer';
import type { IncomingRecord } from '@trimodal/kafka';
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
const ZONED_TIME = /^[1-9]\d{3}-\d\d-\d\d[Tt ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:[Zz]|[+-]\d\d:?\d\d)$/;

/** Judges by the append time and never by the clock, so a record read a day late gets the same answer. */
export function screenRecord(record: IncomingRecord, rule: ArchiveRule): Screened {
  const { value, appendedAtMs } = record;
  const text = value && isUtf8(value) ? value.toString() : '';
  const event = parseObject(text);
  if (!event) return { record, timeMs: appendedAtMs, dropped: 'unparsable' };
  // The bytes are kept, since writing `event` out again would round large numbers. In valid JSON a line break is
  // only ever white space.
  const json =
    text.includes('\n') || text.includes('\r') ? Buffer.from(text.replace(/[\r\n]/g, ' ')) : value!;

  const timeMs = readTime(rule.timePath.reduce(field, event));
  const dropped = judge(appendedAtMs - timeMs, rule);
  return { record, timeMs: dropped ? appendedAtMs : timeMs, json, dropped };
}

function judge(ageMs: number, { latenessMs }: ArchiveRule): DropReason | undefined {
  if (Number.isNaN(ageMs)) return 'no-time';
  if (ageMs > latenessMs) return 'late';
  return -ageMs > MAX_AHEAD_MS ? 'from-the-future' : undefined;
}

function parseObject(text: string): object | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function field(parent: unknown, name: string): unknown {
  return (parent as Record<string, unknown> | null | undefined)?.[name];
}

/** Stricter than `Date.parse`, which reads a time without a zone as local and 30 February as 2 March. */
function readTime(value: unknown): number {
  if (typeof value !== 'string' || !ZONED_TIME.test(value)) return NaN;
  const day = Number(value.slice(8, 10));
  return day > 28 && new Date(value.slice(0, 10)).getUTCDate() !== day ? NaN : Date.parse(value);
}
