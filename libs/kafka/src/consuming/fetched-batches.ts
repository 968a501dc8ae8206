// The layout is in Kafka's documentation, under "Message Format".
import type { IncomingRecord, Position } from '../records';
import { decompress } from './codecs';
import { FetchedRecord, WireReader } from './fetched-record';

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

/** Where the fields of a batch's header lie. */
const AT = {
  length: 8,
  leaderEpoch: 12,
  magic: 16,
  attributes: 22,
  lastOffsetDelta: 23,
  firstTime: 27,
  maxTime: 35,
  producerId: 43,
  count: 57,
  records: 61,
};
const MAGIC = 2;
const CODEC = 0x07;
const LOG_APPEND_TIME = 0x08;
const TRANSACTIONAL = 0x10;
const CONTROL = 0x20;

/** What one fetch brought of one partition. The records are read only when their turn comes. */
export class FetchedBatches {
  /** After the last whole batch, whatever it holds. Undefined if there is none. */
  readonly end?: Position;
  private readonly starts: number[] = [];

  constructor(
    private readonly bytes: Buffer,
    private readonly aborted: AbortedTransaction[],
  ) {
    let appendedAtMs = 0;
    // The broker cuts the last batch off where the fetch is full.
    for (let at = 0; at + AT.records <= bytes.length && this.endOf(at) <= bytes.length; at = this.endOf(at)) {
      if (bytes[at + AT.magic] !== MAGIC) throw new Error('The topic has records from before Kafka 0.11');
      this.starts.push(at);
      appendedAtMs = Math.max(appendedAtMs, int64(bytes, at + AT.maxTime));
    }
    const last = this.starts.at(-1);
    if (last !== undefined) this.end = { nextOffset: this.lastOffsetOf(last) + 1, appendedAtMs };
  }

  /** Leaves out transaction markers and what was aborted. The first batch may begin before `fromOffset`. */
  records(fromOffset: number): IncomingRecord[] {
    const records: IncomingRecord[] = [];
    const toCome = [...this.aborted].sort((a, b) => b.firstOffset - a.firstOffset);
    const aborting = new Set<number>();
    for (const at of this.starts) {
      const attributes = this.bytes[at + AT.attributes];
      if (attributes & TRANSACTIONAL) {
        while (toCome.length > 0 && toCome.at(-1)!.firstOffset <= this.lastOffsetOf(at))
          aborting.add(toCome.pop()!.producerId);
        const producerId = int64(this.bytes, at + AT.producerId);
        // A producer's next marker ends its transaction.
        if (attributes & CONTROL) aborting.delete(producerId);
        else if (aborting.has(producerId)) continue;
      }
      if (!(attributes & CONTROL)) this.read(at, fromOffset, records);
    }
    return records;
  }

  private read(at: number, fromOffset: number, into: IncomingRecord[]): void {
    const { bytes } = this;
    const attributes = bytes[at + AT.attributes];
    const reader =
      attributes & CODEC
        ? new WireReader(decompress(attributes & CODEC, bytes.subarray(at + AT.records, this.endOf(at))), 0)
        : new WireReader(bytes, at + AT.records);
    const firstOffset = int64(bytes, at);
    const timedByBroker = attributes & LOG_APPEND_TIME;
    const timeMs = int64(bytes, at + (timedByBroker ? AT.maxTime : AT.firstTime));
    for (let count = bytes.readInt32BE(at + AT.count); count > 0; count--) {
      const next = reader.varint() + reader.at;
      // The record's attributes are unused.
      reader.at++;
      const laterMs = reader.varint();
      const offset = firstOffset + reader.varint();
      if (offset >= fromOffset)
        into.push(new FetchedRecord(offset, timedByBroker ? timeMs : timeMs + laterMs, reader));
      reader.at = next;
    }
  }

  private endOf(at: number): number {
    return at + AT.leaderEpoch + this.bytes.readInt32BE(at + AT.length);
  }

  private lastOffsetOf(at: number): number {
    return int64(this.bytes, at) + this.bytes.readInt32BE(at + AT.lastOffsetDelta);
  }
}

function int64(bytes: Buffer, at: number): number {
  return bytes.readInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4);
}
