export const LF = 0x0a;
const CR = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const HASH = 0x23;
export const DOLLAR = 0x24;
export const STAR = 0x2a;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const BACKSLASH = 0x5c;

export function isLineEnd(byte: number): boolean {
  return byte === LF || byte === CR;
}

function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** Where `byte` first stands between two positions, or else `to`. */
export function find(bytes: Buffer, byte: number, from: number, to: number): number {
  let at = from;
  while (at < to && bytes[at] !== byte) at++;
  return at;
}

/** The number written between two positions: 0 for nothing, -1 for anything but digits. */
export function digits(bytes: Buffer, from: number, to: number): number {
  let value = 0;
  for (let at = from; at < to; at++) {
    if (!isDigit(bytes[at])) return -1;
    value = value * 10 + bytes[at] - 0x30;
  }
  return value;
}

const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, code) => {
  const value = parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(value) ? -1 : value;
});

/** The two hexadecimal digits after the `*` at `star`, or a negative number. */
export function statedChecksum(bytes: Buffer, star: number): number {
  const high = HEX_DIGITS[bytes[star + 1]];
  return high < 0 ? -1 : (high << 4) | HEX_DIGITS[bytes[star + 2]];
}

/** Text without control characters, which databases refuse and terminals obey. */
export function printable(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/[\x00-\x08\x0a-\x1f\x7f-\x9f]/g, '\ufffd');
}
