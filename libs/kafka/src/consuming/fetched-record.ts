// The layout is in Kafka's documentation, under "Message Format".
import type { IncomingRecord } from '../records';

const NO_HEADERS = Object.freeze({});

export class WireReader {
  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  /** By arithmetic, since a difference of times may need more than 32 bits. */
  varint(): number {
    for (let value = 0, weight = 1; ; weight *= 0x80) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * weight;
      if (!(byte & 0x80)) return value & 1 ? -(value + 1) / 2 : value / 2;
    }
  }

  sized(): Buffer | null {
    const length = this.varint();
    return length < 0 ? null : this.bytes.subarray(this.at, (this.at += length));
  }

  skipSized(): void {
    const length = this.varint();
    if (length > 0) this.at += length;
  }
}

/** Most handlers want only the value, so the key and the headers are read when asked for. */
export class FetchedRecord implements IncomingRecord {
  readonly value: Buffer | null;
  private readonly bytes: Buffer;
  private readonly keyAt: number;
  private readonly headersAt: number;

  /** `reader` stands at the key. */
  constructor(
    readonly offset: number,
    readonly appendedAtMs: number,
    reader: WireReader,
  ) {
    this.bytes = reader.bytes;
    this.keyAt = reader.at;
    reader.skipSized();
    this.value = reader.sized();
    this.headersAt = reader.at;
  }

  get key(): Buffer | null {
    return new WireReader(this.bytes, this.keyAt).sized();
  }

  get headers(): IncomingRecord['headers'] {
    if (this.bytes[this.headersAt] === 0) return NO_HEADERS;
    const reader = new WireReader(this.bytes, this.headersAt);
    return Object.fromEntries(
      Array.from({ length: reader.varint() }, () => [String(reader.sized()), reader.sized()]),
    );
  }
}
