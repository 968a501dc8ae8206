// The long runs of a line are read four bytes at a time.

const ONES = 0x01010101;
const TOP_BITS = 0x80808080 | 0;

let viewed: Buffer | undefined;
let view: DataView;

/** Making a view costs more than reading a line, and all lines of a record share their bytes. */
function wordsOf(bytes: Buffer): DataView {
  if (bytes !== viewed) {
    viewed = bytes;
    view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
  return view;
}

/** Where the next byte of at most `max` stands. There must be one, and `max` is below 127. */
export function findAtMost(bytes: Buffer, max: number, from: number): number {
  const words = wordsOf(bytes);
  const limits = Math.imul(max + 1, ONES);
  let at = from;
  for (const last = bytes.length - 4; at <= last; at += 4) {
    const word = words.getInt32(at, true);
    // The subtraction sets the top bit of the first byte that is below its limit.
    const below = (word - limits) & ~word & TOP_BITS;
    if (below !== 0) return at + ((31 - Math.clz32(below & -below)) >> 3);
  }
  while (bytes[at] > max) at++;
  return at;
}

/** NMEA's checksum of the bytes between two positions. */
export function checksum(bytes: Buffer, from: number, to: number): number {
  const words = wordsOf(bytes);
  let sum = 0;
  let at = from;
  for (; at + 4 <= to; at += 4) sum ^= words.getInt32(at, true);
  for (; at < to; at++) sum ^= bytes[at];
  sum ^= sum >> 16;
  return (sum ^ (sum >> 8)) & 0xff;
}
