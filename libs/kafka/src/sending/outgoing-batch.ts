// The layout is in Kafka's documentation, under "Message Format".
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { buf as crc32c } from 'crc-32/crc32c';
import { MAX_RECORD_BYTES, type OutgoingRecord, type TopicPartition } from '../records';
import { varintBytes, WireWriter } from './wire-writer';

/** What lets a broker tell a repeated batch from a new one. */
export interface Stamp {
  producerId: number;
  producerEpoch: number;
  sequence: number;
}

const MAGIC = 2;
const GZIP = 1;
const NULL = -1;
const HEADER_BYTES = 61;
const LENGTH_END = 12;
const CHECKSUM_AT = 17;
const CHECKSUM_END = 21;

/** Memory for records on their way to the compressor. New memory for each batch would keep the collector busy. */
const spares: Buffer[] = [];
const SPARE_BYTES = 1024 * 1024;
const MAX_SPARES = 8;

/** The records that one request brings to one partition. */
export class OutgoingBatch implements TopicPartition {
  count = 0;
  /** Of the records, uncompressed. */
  bytes = 0;
  /** A record is a list of numbers and bytes. It is measured first, and written later. */
  private readonly items: (number | string | Buffer)[] = [];
  private compressed?: Buffer;

  constructor(
    readonly topic: string,
    readonly partition: number,
  ) {}

  /** False if the batch would become more than a broker accepts. */
  add(
    key: Buffer | undefined,
    { value, headers }: OutgoingRecord,
    trace: OutgoingRecord['headers'],
  ): boolean {
    const { items } = this;
    const sizeAt = items.push(0) - 1;
    // The attributes are a byte of zero, and so is the time, which counts from the batch's.
    let size =
      this.number(0) + this.number(0) + this.number(this.count) + this.sized(key) + this.sized(value);
    const countAt = items.push(0) - 1;
    for (const name in headers) size += this.sized(name) + this.sized(headers[name]);
    for (const name in trace) size += this.sized(name) + this.sized(trace[name]);
    size += varintBytes((items[countAt] = (items.length - countAt - 1) / 4));
    size += varintBytes((items[sizeAt] = size));

    if (this.count > 0 && this.bytes + size > MAX_RECORD_BYTES) {
      items.length = sizeAt;
      return false;
    }
    this.count++;
    this.bytes += size;
    return true;
  }

  async compress(): Promise<void> {
    const spare = spares.pop() ?? Buffer.allocUnsafe(SPARE_BYTES);
    const { written } = this.writeRecords(new WireWriter(spare));
    // Each chunk is a trip to the thread pool. The quickest level already shrinks JSON records to a tenth.
    this.compressed = await promisify(gzip)(written, { level: 1, chunkSize: 1024 + (this.bytes >> 2) });
    if (spares.length < MAX_SPARES) spares.push(spare);
  }

  get wireBytes(): number {
    return HEADER_BYTES + (this.compressed?.length ?? this.bytes);
  }

  write(out: WireWriter, { producerId, producerEpoch, sequence }: Stamp): void {
    const [start, nowMs] = [out.at, Date.now()];
    // The broker fills in the first offset and the leader epoch.
    out.int64(0).int32(this.wireBytes - LENGTH_END);
    out.int32(0).int8(MAGIC).int32(0);
    out.int16(this.compressed ? GZIP : 0).int32(this.count - 1);
    out.int64(nowMs).int64(nowMs);
    out.int64(producerId).int16(producerEpoch).int32(sequence).int32(this.count);
    if (this.compressed) out.raw(this.compressed);
    else this.writeRecords(out);
    out.bytes.writeInt32BE(crc32c(out.bytes.subarray(start + CHECKSUM_END, out.at)), start + CHECKSUM_AT);
  }

  private writeRecords(out: WireWriter): WireWriter {
    for (const item of this.items) {
      if (typeof item === 'number') out.varint(item);
      else out.raw(item);
    }
    return out;
  }

  private number(value: number): number {
    this.items.push(value);
    return varintBytes(value);
  }

  private sized(value: string | Buffer | undefined): number {
    if (value === undefined) return this.number(NULL);
    const length = Buffer.byteLength(value);
    this.items.push(length, value);
    return varintBytes(length) + length;
  }
}
