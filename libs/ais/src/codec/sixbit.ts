// A payload is held as it travels: six bits in each byte, the first bit highest.

/** The six bits that each character of a sentence's payload stands for, or -1. */
export const UNARMOURED = Int8Array.from({ length: 256 }, (_, code) => {
  if (code >= 48 && code < 88) return code - 48;
  return code >= 96 && code < 120 ? code - 56 : -1;
});

export function armour(sixBits: number): string {
  return String.fromCharCode(sixBits + (sixBits < 40 ? 48 : 56));
}

/** The characters of text fields, by value. */
export const ALPHABET = '@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_ !"#$%&\'()*+,-./0123456789:;<=>?';

/** Reads up to 30 bits. */
export function readBits(payload: Uint8Array, offset: number, bits: number): number {
  const end = offset + bits;
  let value = 0;
  for (let index = (offset / 6) | 0; index * 6 < end; index++) {
    const shift = end - (index + 1) * 6;
    value |= shift >= 0 ? payload[index] << shift : payload[index] >> -shift;
  }
  return value & ((1 << bits) - 1);
}

/** Appends the characters that lie wholly between two offsets. False if an `@` ended the text. */
function appendCharacters(codes: number[], payload: Uint8Array, from: number, to: number): boolean {
  for (let offset = from; offset + 6 <= to; offset += 6) {
    const value = readBits(payload, offset, 6);
    if (value === 0) return false;
    codes.push(ALPHABET.charCodeAt(value));
  }
  return true;
}

/** Reads a text that may continue at a second place. */
export function readText(
  payload: Uint8Array,
  from: number,
  to: number,
  restFrom = 0,
  restTo = 0,
): string | null {
  const codes: number[] = [];
  if (appendCharacters(codes, payload, from, to)) appendCharacters(codes, payload, restFrom, restTo);
  return String.fromCharCode(...codes).trim() || null;
}

export function readHex(payload: Uint8Array, from: number, to: number): string {
  const bytes = Buffer.allocUnsafe(Math.ceil((to - from) / 8));
  for (let index = 0, offset = from; offset < to; index++, offset += 8) {
    const bits = Math.min(8, to - offset);
    bytes[index] = readBits(payload, offset, bits) << (8 - bits);
  }
  return bytes.toString('hex');
}

/** The bits between two offsets, as a payload of their own. */
export function slice(payload: Uint8Array, from: number, to: number): Uint8Array {
  const part = new Uint8Array(Math.ceil((to - from) / 6));
  for (let index = 0; index < part.length; index++) part[index] = readBits(payload, from + 6 * index, 6);
  return part;
}
