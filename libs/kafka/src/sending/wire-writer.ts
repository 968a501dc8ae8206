/** Writes Kafka's primitive types into memory that is known to be large enough. */
export class WireWriter {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  get written(): Buffer {
    return this.bytes.subarray(0, this.at);
  }

  int8(value: number): this {
    this.bytes[this.at++] = value;
    return this;
  }

  int16(value: number): this {
    return this.int8(value >> 8).int8(value);
  }

  int32(value: number): this {
    return this.int16(value >> 16).int16(value);
  }

  /** For a value that is not negative. */
  int64(value: number): this {
    return this.int32(value / 2 ** 32).int32(value);
  }

  varint(value: number): this {
    let rest = zigzag(value);
    for (; rest >= 0x80; rest >>>= 7) this.int8(0x80 | rest);
    return this.int8(rest);
  }

  string(value: string): this {
    return this.int16(Buffer.byteLength(value)).raw(value);
  }

  /** Without a length. */
  raw(value: string | Buffer): this {
    this.at += typeof value === 'string' ? this.bytes.write(value, this.at) : value.copy(this.bytes, this.at);
    return this;
  }
}

export function varintBytes(value: number): number {
  return Math.ceil((32 - Math.clz32(zigzag(value) | 1)) / 7);
}

function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}
