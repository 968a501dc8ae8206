import { BACKSLASH } from '../nmea/ascii';

const QUOTE = 0x22;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** Each function writes at a position and returns the position after. It may scribble on the bytes that follow. */
export interface JsonBytes {
  bytes: Buffer;
  view: DataView;
  /** From 0 to 9999. */
  small: (at: number, value: number) => number;
  /** From 0 to 2³¹. */
  whole: (at: number, value: number) => number;
  /** `units` / `scale`, a power of ten, without trailing zeros. It must lie within ±10,000. */
  decimal: (at: number, units: number, scale: number) => number;
  /** The first `length` of some printable ASCII characters, as a string. */
  ascii: (at: number, codes: Uint8Array, length: number) => number;
  string: (at: number, value: string) => number;
  any: (at: number, value: unknown) => number;
}

/** These are closures because V8 then treats the buffer and the table as constants, and drops most checks. */
export function jsonBytes(size: number): JsonBytes {
  const bytes = Buffer.alloc(size);
  const view = new DataView(bytes.buffer);

  /** The digits of 0 to 9999, with leading zeros, the first in the lowest byte. */
  const fourDigits = new Int32Array(10_000).fill(0x30303030);
  for (let n = 1; n < fourDigits.length; n++)
    fourDigits[n] = (fourDigits[(n / 10) | 0] >> 8) | ((ZERO + (n % 10)) << 24);

  const small = (at: number, value: number): number => {
    const count = value < 10 ? 1 : value < 100 ? 2 : value < 1000 ? 3 : 4;
    view.setInt32(at, fourDigits[value] >> (32 - 8 * count), true);
    return at + count;
  };

  const whole = (at: number, value: number): number => {
    if (value < 10_000) return small(at, value);
    const upper = (value / 10_000) | 0;
    const end = upper < 10_000 ? small(at, upper) : whole(at, upper);
    view.setInt32(end, fourDigits[value - upper * 10_000], true);
    return end + 4;
  };

  const decimal = (at: number, units: number, scale: number): number => {
    if (units < 0) bytes[at++] = MINUS;
    const before = (Math.abs(units) / scale) | 0;
    const fraction = Math.abs(units) - before * scale;
    const point = small(at, before);
    if (fraction === 0) return point;
    // A leading 1 keeps the fraction's zeros, and the point then takes its place.
    let end = whole(point, scale + fraction);
    bytes[point] = POINT;
    while (bytes[end - 1] === ZERO) end--;
    return end;
  };

  const any = (at: number, value: unknown): number => at + bytes.write(JSON.stringify(value), at);

  const string = (at: number, value: string): number => {
    bytes[at] = QUOTE;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return any(at, value);
      bytes[at + 1 + index] = code;
    }
    bytes[at + 1 + value.length] = QUOTE;
    return at + value.length + 2;
  };

  const ascii = (at: number, codes: Uint8Array, length: number): number => {
    bytes[at++] = QUOTE;
    for (let index = 0; index < length; index++) {
      const code = codes[index];
      if (code === QUOTE || code === BACKSLASH) bytes[at++] = BACKSLASH;
      bytes[at++] = code;
    }
    bytes[at] = QUOTE;
    return at + 1;
  };

  return { bytes, view, small, whole, decimal, ascii, string, any };
}
