import { isUtf8 } from 'node:buffer';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { IncomingRecord } from '@trimodal/kafka';
import type { Screened } from './screen-record';

export interface LineHead {
  offset: number;
  appendedAtMs: number;
  /** Of the whole line, with its line feed. */
  bytes: number;
}

/** Returns a function that writes a record of `partition` as its line. */
export function lineWriter(partition: number): (record: IncomingRecord, screened: Screened) => string {
  // Records that were sent together share their append time, and spelling a time is slow.
  let [lastMs, appendedAt] = [NaN, ''];
  return (record, { json, dropped }) => {
    if (record.appendedAtMs !== lastMs) appendedAt = new Date((lastMs = record.appendedAtMs)).toISOString();
    const reason = dropped ? `"reason":"${dropped}",` : '';
    const content = json === undefined ? rawValue(record.value) : `"event":${json}`;
    return `{"partition":${partition},"offset":${record.offset},"appendedAt":"${appendedAt}",${reason}${content}}\n`;
  };
}

function rawValue(value: Buffer | null): string {
  if (value && !isUtf8(value)) return `"base64":"${value.toString('base64')}"`;
  return `"text":${JSON.stringify(value?.toString() ?? null)}`;
}

/** Reads back which record each line holds. */
export async function* lineHeads(input: Readable): AsyncGenerator<LineHead> {
  // As Latin-1, a character is a byte and nothing but a line feed ends a line.
  for await (const line of createInterface({ input: input.setEncoding('latin1') })) {
    const head = /^\{"partition":\d+,"offset":(\d+),"appendedAt":"([^"]+)"/.exec(line);
    if (!head)
      throw new Error('A line of the archive does not begin with its partition, offset and append time');
    yield { offset: Number(head[1]), appendedAtMs: Date.parse(head[2]), bytes: line.length + 1 };
  }
}
