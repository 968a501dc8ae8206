// The data types of Regulation (EU) 2016/799, Annex IC, Appendix 1. Integers are big-endian.
import { isoTime, secondsOf } from '../time';
import { type Field, fixed, mapped } from './field';

export function uint(size: number): Field<number> {
  return fixed(
    size,
    (bytes, at) => bytes.readUIntBE(at, size),
    (bytes, at, value) => bytes.writeUIntBE(value, at, size),
  );
}

export function raw(size: number): Field<Buffer> {
  return fixed(
    size,
    (bytes, at) => bytes.subarray(at, at + size),
    (bytes, at, value) => value.copy(bytes, at, 0, size),
  );
}

export function hex(size: number): Field<string> {
  return fixed(
    size,
    (bytes, at) => bytes.toString('hex', at, at + size),
    (bytes, at, value) => bytes.write(value, at, size, 'hex'),
  );
}

export const byte = fixed(
  1,
  (bytes, at) => bytes[at],
  (bytes, at, value) => bytes.writeUInt8(value, at),
);

export const flag = mapped(byte, (stored) => stored === 1, Number);

export function isTimeSet(bytes: Buffer, at: number): boolean {
  const seconds = bytes.readInt32BE(at);
  return seconds !== 0 && seconds !== -1;
}

export const time = fixed(
  4,
  (bytes, at) => (isTimeSet(bytes, at) ? isoTime(bytes.readUInt32BE(at)) : null),
  (bytes, at, iso) => bytes.writeUInt32BE(iso === null ? 0 : secondsOf(iso), at),
);

export const odometerKm = mapped(
  uint(3),
  (km) => (km === 0xffffff ? null : km),
  (km) => km ?? 0xffffff,
);

/** Four decimal digits, one a nibble. */
export const bcdCounter = mapped(
  uint(2),
  (bcd) => (bcd >> 12) * 1000 + ((bcd >> 8) & 15) * 100 + ((bcd >> 4) & 15) * 10 + (bcd & 15),
  (count) => parseInt(String(count % 10_000), 16),
);

export const bcdDate = mapped(
  hex(4),
  (digits) => (/^[12]\d{7}$/.test(digits) ? digits.replace(/(....)(..)/, '$1-$2-') : null),
  (date) => date?.replaceAll('-', '') ?? '',
);

const UNKNOWN_COORDINATE = 0x7fffff;

/** Stored as ±DDDMM.M times ten, not as decimal degrees. */
function coordinate(maxDegrees: number): Field<number | null> {
  return fixed(
    3,
    (bytes, at) => {
      const stored = bytes.readIntBE(at, 3);
      const degrees = Math.trunc(stored / 1000) + (stored % 1000) / 600;
      return Math.abs(degrees) > maxDegrees ? null : Math.round(degrees * 1e6) / 1e6;
    },
    (bytes, at, degrees) => {
      const tenths = Math.round((degrees ?? 0) * 600);
      const stored = Math.trunc(tenths / 600) * 1000 + (tenths % 600);
      bytes.writeIntBE(degrees === null ? UNKNOWN_COORDINATE : stored, at, 3);
    },
  );
}

export const latitude = coordinate(90);
export const longitude = coordinate(180);
