// As much of BER-TLV as tachograph certificates use: tags of one or two bytes, and definite lengths.

export interface Tlv {
  /** With its tag and length. */
  whole: Buffer;
  value: Buffer;
}

/** The first object with this tag among those that lie side by side in `bytes`. Throws if there is none. */
export function findTlv(bytes: Buffer, tag: number): Tlv {
  for (let at = 0; at < bytes.length;) {
    const tagBytes = (bytes[at] & 0x1f) === 0x1f ? 2 : 1;
    const first = bytes.readUInt8(at + tagBytes);
    const lengthBytes = first > 0x80 ? first - 0x80 : 0;
    const start = at + tagBytes + 1 + lengthBytes;
    const end = start + (lengthBytes > 0 ? bytes.readUIntBE(start - lengthBytes, lengthBytes) : first);
    if (bytes.readUIntBE(at, tagBytes) === tag) {
      return { whole: bytes.subarray(at, end), value: bytes.subarray(start, end) };
    }
    at = end;
  }
  throw new Error(`There is no object with tag ${tag.toString(16)}`);
}

export function tlv(tag: number, ...values: Buffer[]): Buffer {
  const value = Buffer.concat(values);
  const size = value.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([...(tag > 0xff ? [tag >> 8] : []), tag & 0xff, ...length]), value]);
}
