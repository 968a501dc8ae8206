import { isUtf8 } from 'node:buffer';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { isoTime } from '@trimodal/processing/iso-time';
import type { Screened } from './screen-record';

export interface LineHead {
  offset: number;
  appendedAtMs: number;
  /** Of the whole line, with its line feed. */
  bytes: number;
}

const MAX_HEAD_BYTES = 160;
const [CLOSING_BRACE, LINE_FEED, ZERO] = Buffer.from('}\n0');

/** Writes records as lines, into one buffer that is used again and again. */
export class LineWriter {
  private buffer = Buffer.alloc(0);

  /** The result is valid until the next call. */
  write(partition: number, entries: Screened[]): Buffer {
    const contents = entries.map(({ record, json }) => json ?? rawValue(record.value));
    const room = contents.reduce((sum, { length }) => sum + MAX_HEAD_BYTES + length, 0);
    if (this.buffer.length < room) this.buffer = Buffer.allocUnsafe(room);
    const { buffer } = this;

    const opening = Buffer.from(`{"partition":${partition},"offset":`);
    // Records that were sent together share their append time, and so all that follows their offset.
    let [at, middle] = [0, Buffer.alloc(0)];
    entries.forEach(({ record, json, dropped }, index) => {
      const before = entries[index - 1] as Screened | undefined;
      if (record.appendedAtMs !== before?.record.appendedAtMs || dropped !== before.dropped) {
        const rest = (dropped ? `"reason":"${dropped}",` : '') + (json ? '"event":' : '');
        middle = Buffer.from(`,"appendedAt":"${isoTime(record.appendedAtMs)}",${rest}`);
      }
      at = put(buffer, at, opening);
      at = putDigits(buffer, at, record.offset);
      at = put(buffer, at, middle);
      at = put(buffer, at, contents[index]);
      buffer[at++] = CLOSING_BRACE;
      buffer[at++] = LINE_FEED;
    });
    return buffer.subarray(0, at);
  }
}

function put(buffer: Buffer, at: number, bytes: Buffer): number {
  buffer.set(bytes, at);
  return at + bytes.length;
}

function putDigits(buffer: Buffer, at: number, value: number): number {
  const tens = Math.floor(value / 10);
  const last = tens > 0 ? putDigits(buffer, at, tens) : at;
  buffer[last] = ZERO + (value - 10 * tens);
  return last + 1;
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
