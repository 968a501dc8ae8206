import iconv from 'iconv-lite';
import { type Field, fixed } from './field';

const LATIN_1 = 'iso88591';
const CODE_PAGES = new Map<number, string>([
  ...[1, 2, 3, 5, 7, 9, 13, 15, 16].map((page) => [page, `iso8859${page}`] as const),
  [80, 'koi8r'],
  [85, 'koi8u'],
]);

/** Fields are filled up with spaces, zeros or ones. */
function textEnd(bytes: Buffer, start: number, size: number): number {
  let end = start + size;
  while (end > start && (bytes[end - 1] <= 0x20 || bytes[end - 1] === 0xff)) end--;
  return end;
}

/** Damage leaves NULs inside a text, which databases refuse. */
function printable(text: string): string {
  return text.replace(/\0/g, ' ');
}

export function ascii(size: number): Field<string> {
  return fixed(
    size,
    (bytes, at) => printable(bytes.toString('latin1', at, textEnd(bytes, at, size))),
    (bytes, at, text) => bytes.write(text.padEnd(size), at, size, 'latin1'),
  );
}

/** A code page, then `size` characters. Unused fields name pages that do not exist. */
function codedText(size: number): Field<string> {
  return fixed(
    1 + size,
    (bytes, at) => {
      const end = textEnd(bytes, at + 1, size);
      if (end === at + 1) return '';
      return printable(iconv.decode(bytes.subarray(at + 1, end), CODE_PAGES.get(bytes[at]) ?? LATIN_1));
    },
    (bytes, at, text) => {
      const [page, encoding] = codePageFor(text);
      bytes[at] = page;
      bytes.set(iconv.encode(text.padEnd(size), encoding).subarray(0, size), at + 1);
    },
  );
}

function codePageFor(text: string): [number, string] {
  for (const [page, encoding] of CODE_PAGES) {
    if (iconv.decode(iconv.encode(text, encoding), encoding) === text) return [page, encoding];
  }
  throw new Error(`No tachograph code page can hold "${text}"`);
}

/** A name or an address. */
export const name = codedText(35);
export const plate = codedText(13);
export const vin = ascii(17);
export const cardNumber = ascii(16);
