// Each function writes one JSON value at a position and returns the position after it. They write up to four
// bytes at a time, and so may scribble on the three bytes that follow.

const QUOTE = 0x22;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const BACKSLASH = 0x5c;

/** The four digits of 0 to 9999, with leading zeros, the first digit in the lowest byte. */
const FOUR_DIGITS = new Int32Array(10_000);
for (let n = 0; n < FOUR_DIGITS.length; n++) {
  FOUR_DIGITS[n] = n === 0 ? 0x30303030 : (FOUR_DIGITS[(n / 10) | 0] >> 8) | ((ZERO + (n % 10)) << 24);
}

const POWERS_OF_TEN = Int32Array.of(1, 10, 100, 1000, 10_000, 100_000, 1_000_000);

/** Writes the last `count` digits, at most four, of a number below 10,000. */
function writeDigits(view: DataView, at: number, value: number, count: number): number {
  view.setInt32(at, FOUR_DIGITS[value] >> (32 - 8 * count), true);
  return at + count;
}

/** Writes a whole number from 0 to 2³¹. */
export function writeWhole(view: DataView, at: number, value: number): number {
  if (value < 10_000)
    return writeDigits(view, at, value, value < 10 ? 1 : value < 100 ? 2 : value < 1000 ? 3 : 4);
  const high = (value / 10_000) | 0;
  return writeDigits(view, writeWhole(view, at, high), value - high * 10_000, 4);
}

/** Writes `units` / 10^`decimals`, without trailing zeros. */
export function writeDecimal(view: DataView, at: number, units: number, decimals: number): number {
  if (units < 0) {
    view.setUint8(at++, MINUS);
    units = -units;
  }
  const whole = (units / POWERS_OF_TEN[decimals]) | 0;
  const fraction = units - whole * POWERS_OF_TEN[decimals];
  const point = writeWhole(view, at, whole);
  if (fraction === 0) return point;
  // A leading 1 keeps the fraction's zeros, and the point then takes its place.
  let end = writeWhole(view, point, POWERS_OF_TEN[decimals] + fraction);
  view.setUint8(point, POINT);
  while (view.getUint8(end - 1) === ZERO) end--;
  return end;
}

export function writeString(view: DataView, at: number, value: string): number {
  view.setUint8(at, QUOTE);
  for (let index = 0; index < value.length; index++) {
    const code = value.charCodeAt(index);
    if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return writeJson(view, at, value);
    view.setUint8(at + 1 + index, code);
  }
  view.setUint8(at + 1 + value.length, QUOTE);
  return at + value.length + 2;
}

/** Writes any value. */
export function writeJson(view: DataView, at: number, value: unknown): number {
  return at + Buffer.from(view.buffer).write(JSON.stringify(value), at);
}
