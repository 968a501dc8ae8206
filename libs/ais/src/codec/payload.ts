import { SPACE } from '../nmea/ascii';
import { ALPHABET, armour, UNARMOURED } from './sixbit';

export type PayloadFault = 'bad-payload' | 'too-short' | 'undefined-message';

/** The longest message fills five slots. Whatever follows is surplus. */
const MAX_BITS = 1064;
const MAX_CHARACTERS = Math.ceil(MAX_BITS / 6);

const CHARACTER_CODES = Buffer.from(ALPHABET);

/** The bits of one message after another. Beyond `length` lie those of earlier ones, which nothing may use. */
export class Payload {
  length = 0;

  /** Entry `n` holds the last 32 bits of the first `n` characters, so any field lies in two entries. */
  readonly windows = new Int32Array(MAX_CHARACTERS + 2);
  readonly scratch = Buffer.alloc(MAX_CHARACTERS);
  private child: Payload | undefined = undefined;

  /** Takes the characters between two positions. False if one of them is not a payload's. */
  load(bytes: Uint8Array, from: number, to: number, fillBits: number): boolean {
    const { windows } = this;
    const unarmoured = UNARMOURED;
    const count = Math.min(to - from, MAX_CHARACTERS);
    let window = 0;
    let all = 0;
    for (let index = 0; index < count; index++) {
      const sixBits = unarmoured[bytes[from + index]];
      all |= sixBits;
      window = (window << 6) | sixBits;
      windows[index + 1] = window;
    }
    this.length = Math.min(6 * (to - from) - fillBits, MAX_BITS);
    return all >= 0;
  }

  /** The characters again, with their count of fill bits. */
  armoured(): [characters: string, fillBits: number] {
    const count = Math.ceil(this.length / 6);
    for (let index = 0; index < count; index++) this.scratch[index] = armour(this.windows[index + 1] & 63);
    return [this.scratch.toString('latin1', 0, count), 6 * count - this.length];
  }

  /** The bits between two offsets, as a payload that is good until the next call. */
  part(from: number, to: number): Payload {
    const part = (this.child ??= new Payload());
    for (let index = 0; from + 6 * index < to; index++) {
      part.windows[index + 1] = (part.windows[index] << 6) | this.unsigned(from + 6 * index, 6);
    }
    part.length = to - from;
    return part;
  }

  /** Reads up to 30 bits. */
  unsigned(offset: number, bits: number): number {
    const end = offset + bits;
    const last = ((end + 5) / 6) | 0;
    const unused = 6 * last - end;
    const upToEnd = (this.windows[last - 1] << (6 - unused)) | ((this.windows[last] & 63) >> unused);
    return upToEnd & ((1 << bits) - 1);
  }

  /**
   * Puts a text that may continue at a second place into `scratch`, and gives its length. It stops at the first `@`,
   * and is trimmed.
   */
  spell(from: number, to: number, restFrom: number, restTo: number): number {
    const { scratch } = this;
    let end = this.copyCharacters(from, to, 0);
    if (6 * end === to - from) end = this.copyCharacters(restFrom, restTo, end);
    while (end > 0 && scratch[end - 1] === SPACE) end--;
    let start = 0;
    while (start < end && scratch[start] === SPACE) start++;
    if (start > 0) scratch.copyWithin(0, start, end);
    return end - start;
  }

  /** What `spell` has just spelt. */
  text(length: number): string | null {
    return length === 0 ? null : this.scratch.toString('latin1', 0, length);
  }

  hex(from: number, to: number): string {
    let length = 0;
    for (let offset = from; offset < to; offset += 8) {
      const bits = Math.min(8, to - offset);
      this.scratch[length++] = this.unsigned(offset, bits) << (8 - bits);
    }
    return this.scratch.toString('hex', 0, length);
  }

  private copyCharacters(from: number, to: number, length: number): number {
    const { windows, scratch } = this;
    const codes = CHARACTER_CODES;
    const first = Math.ceil(from / 6) + 1;
    const unused = 6 * (first - 1) - from;
    for (let index = first; 6 * index - unused <= to; index++) {
      const value = (windows[index] >> unused) & 63;
      if (value === 0) break;
      scratch[length++] = codes[value];
    }
    return length;
  }
}
