// Writes a message's JSON as bytes, straight from its bits.
import type { Form } from '../layout/form';
import { LF } from '../nmea/ascii';
import { compiler } from './compile';
import { jsonBytes } from './json-bytes';
import { jsonSource } from './json-source';
import type { Payload } from './payload';
import { readList, type Reception } from './read-values';
import { applicationForm } from './select-form';
import { rateOfTurn } from './turn';

type Writer = (payload: Payload, reception: Reception | undefined, at: number) => number;

/** Well above the longest message, an area notice with ten polygons. */
const MAX_MESSAGE_BYTES = 8192;
const LINES_BYTES = 1024 * 1024;

const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** All JSON is written here first: lines, and after them room for one message alone. */
const output = jsonBytes(LINES_BYTES + MAX_MESSAGE_BYTES);
const { bytes } = output;

const writerOf = compiler<Writer>('write', { ...output, rateOfTurn, readList, writeApplication }, jsonSource);

export function messageJson(form: Form, payload: Payload, reception: Reception): string {
  return bytes.toString('utf8', LINES_BYTES, writeMessage(LINES_BYTES, form, payload, reception));
}

/** Collects messages, one a line. All instances share one buffer, so `take` must come before another's `add`. */
export class JsonLines {
  private full: Buffer[] = [];
  private length = 0;

  constructor(private readonly terminator = LF) {}

  add(form: Form, payload: Payload, reception: Reception): void {
    if (this.length + MAX_MESSAGE_BYTES > LINES_BYTES) {
      this.full.push(Buffer.from(bytes.subarray(0, this.length)));
      this.length = 0;
    }
    this.length = writeMessage(this.length, form, payload, reception);
    bytes[this.length++] = this.terminator;
  }

  /** The bytes are good until the next `add`. */
  take(): Buffer {
    const last = bytes.subarray(0, this.length);
    const all = this.full.length === 0 ? last : Buffer.concat([...this.full, last]);
    this.full = [];
    this.length = 0;
    return all;
  }
}

function writeMessage(at: number, form: Form, payload: Payload, reception: Reception): number {
  const end = writerOf(form)(payload, reception, at);
  // Every field starts with a comma, so the brace replaces the first.
  bytes[at] = OPEN_BRACE;
  bytes[end] = CLOSE_BRACE;
  return end + 1;
}

function writeApplication(data: Payload, at: number): number {
  const form = applicationForm(data);
  return form ? writerOf(form)(data, undefined, at) : at;
}
