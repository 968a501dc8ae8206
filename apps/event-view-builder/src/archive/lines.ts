import { isUtf8 } from 'node:buffer';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Screened } from './screen-record';

export interface LineHead {
  offset: number;
  appendedAtMs: number;
  /** Of the whole line, with its line feed. */
  bytes: number;
}

const MAX_HEAD_BYTES = 160;
const [CLOSING_BRACE, LINE_FEED] = Buffer.from('}\n');

/** Writes records as lines, into one buffer that is used again and again. */
export class LineWriter {
  private buffer = Buffer.alloc(0);

  /** The result is valid until the next call. */
  write(partition: number, entries: Screened[]): Buffer {
    const contents = entries.map(({ record, json }) => json ?? rawValue(record.value));
    const room = contents.reduce((sum, { length }) => sum + MAX_HEAD_BYTES + length, 0);
    if (this.buffer.length < room) this.buffer = Buffer.allocUnsafe(room);
    const { buffer } = this;

    const opening = `{"partition":${partition},"offset":`;
    // Records that were sent together share their append time, and spelling a time is slow.
    let [at, lastMs, appendedAt] = [0, NaN, ''];
    entries.forEach(({ record, json, dropped }, index) => {
      if (record.appendedAtMs !== lastMs) appendedAt = new Date((lastMs = record.appendedAtMs)).toISOString();
      const rest = (dropped ? `"reason":"${dropped}",` : '') + (json ? '"event":' : '');
      at += buffer.write(`${opening}${record.offset},"appendedAt":"${appendedAt}",${rest}`, at, 'latin1');
      buffer.set(contents[index], at);
      at += contents[index].length;
      buffer[at++] = CLOSING_BRACE;
      buffer[at++] = LINE_FEED;
    });
    return buffer.subarray(0, at);
  }
}

function rawValue(value: Buffer | null): Buffer {
  if (value && !isUtf8(value)) return Buffer.from(`"base64":"${value.toString('base64')}"`);
  return Buffer.from(`"text":${JSON.stringify(value?.toString() ?? null)}`);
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
