// Writes the body of a Produce request, versions 3 to 7, in place of kafkajs's own code. That allocates a buffer for
// every record and header, copies each byte eight times and checksums a byte at a time.
// The layout is in Kafka's documentation, under "Message Format" and "Protocol".
import { buf as crc32c } from 'crc-32/crc32c';
import { CompressionCodecs, CompressionTypes, type Message } from 'kafkajs';
import Encoder from 'kafkajs/src/protocol/encoder';
import produce, { type PartitionData, type ProduceOptions } from 'kafkajs/src/protocol/requests/produce';

/** A partition's first message can overrule kafkajs's choices for its batch. */
export type PreparedMessage = Message & { compression?: CompressionTypes; sequence?: number };

type Bytes = string | Buffer | null | undefined;

interface Codec {
  compress(source: { buffer: Buffer }): Promise<Buffer>;
}

const MAGIC = 2;
const TRANSACTIONAL = 0x10;
const NONE = -1;
/** The leader epoch, the magic byte and the checksum. */
const UNCHECKED_BYTES = 9;
const ENVELOPE_BYTES = 256;

/** Memory for records on their way to the compressor. New memory for each batch would keep the collector busy. */
const spares: Buffer[] = [];
const SPARE_BYTES = 1024 * 1024;
const MAX_SPARES = 8;

const { protocol } = produce;
// kafkajs also requires two modules for every request, though only the body depends on what is sent.
const frames = new Map<number, { request: object; response: object }>();
produce.protocol = (api) => (options) => {
  const id = 2 * api.version + Number(options.acks === 0);
  if (!frames.has(id)) frames.set(id, protocol(api)({ ...options, topicData: [] }));
  const { request, response } = frames.get(id)!;
  return { request: { ...request, encode: () => encodeRequest(options) }, response };
};

async function encodeRequest(options: ProduceOptions): Promise<Encoder> {
  const { transactionalId = null, acks, timeout, topicData } = options;
  const batches = await Promise.all(
    topicData.flatMap(({ partitions }) => partitions.map((data) => encodeBatch(data, options))),
  );
  const request = new Encoder(batches.reduce((sum, { records }) => sum + records.length + ENVELOPE_BYTES, 0));
  request.writeString(transactionalId).writeInt16(acks).writeInt32(timeout).writeInt32(topicData.length);
  for (const { topic, partitions } of topicData) {
    request.writeString(topic).writeInt32(partitions.length);
    for (const { partition } of partitions) {
      const { header, records } = batches.shift()!;
      const length = UNCHECKED_BYTES + header.length + records.length;
      request.writeInt32(partition).writeInt32(8 + 4 + length);
      // The broker fills in the first offset and the leader epoch.
      request.writeInt64(0).writeInt32(length).writeInt32(0).writeInt8(MAGIC);
      request
        .writeInt32(crc32c(records, crc32c(header)))
        .writeBuffer(header)
        .writeBuffer(records);
    }
  }
  return request;
}

async function encodeBatch(
  { messages, firstSequence = 0 }: PartitionData,
  options: ProduceOptions,
): Promise<{ header: Buffer; records: Buffer }> {
  const { producerId = NONE, producerEpoch = 0, transactionalId } = options;
  const { compression = options.compression ?? CompressionTypes.None, sequence = firstSequence } =
    messages[0] as PreparedMessage;
  const nowMs = Date.now();
  const times = messages.map(({ timestamp }) => Number(timestamp ?? nowMs));
  const firstMs = times.reduce((a, b) => Math.min(a, b));
  const codec = compression ? (CompressionCodecs[compression]() as Codec) : undefined;
  const spare = codec && (spares.pop() ?? Buffer.allocUnsafe(SPARE_BYTES));
  const plain = encodeRecords(
    messages,
    times.map((ms) => ms - firstMs),
    spare,
  );
  const header = new Encoder(32)
    .writeInt16(compression | (transactionalId ? TRANSACTIONAL : 0))
    .writeInt32(messages.length - 1)
    .writeInt64(firstMs)
    .writeInt64(times.reduce((a, b) => Math.max(a, b)))
    .writeInt64(producerId)
    .writeInt16(producerEpoch)
    .writeInt32(sequence)
    .writeInt32(messages.length).buffer;
  if (!codec) return { header, records: plain };
  const records = await codec.compress({ buffer: plain });
  if (spares.length < MAX_SPARES) spares.push(spare!);
  return { header, records };
}

function encodeRecords(messages: Message[], delaysMs: number[], room?: Buffer): Buffer {
  // A record is a list of numbers and length-prefixed bytes. It is measured first, and then written.
  const items: (number | Bytes)[] = [];
  let total = 0;
  const addNumber = (value: number): void => {
    items.push(value);
    total += varintBytes(value);
  };
  const addBytes = (value: Bytes): void => {
    if (value == null) return addNumber(NONE);
    const length = Buffer.byteLength(value);
    addNumber(length);
    items.push(value);
    total += length;
  };
  messages.forEach(({ key, value, headers = {} }, index) => {
    const [sizeAt, before] = [items.push(0) - 1, total];
    // The attributes are one byte of zero, as is this number.
    addNumber(0);
    addNumber(delaysMs[index]);
    addNumber(index);
    addBytes(key);
    addBytes(value);
    const countAt = items.push(0) - 1;
    let count = 0;
    for (const name in headers) {
      const values = headers[name];
      for (const header of Array.isArray(values) ? values : [values]) {
        addBytes(name);
        addBytes(header);
        count++;
      }
    }
    items[countAt] = count;
    total += varintBytes(count);
    items[sizeAt] = total - before;
    total += varintBytes(total - before);
  });

  const bytes = room && room.length >= total ? room.subarray(0, total) : Buffer.allocUnsafe(total);
  let at = 0;
  for (const item of items) {
    if (typeof item === 'number') at = writeVarint(bytes, at, item);
    else at += typeof item === 'string' ? bytes.write(item, at) : item!.copy(bytes, at);
  }
  return bytes;
}

/** By arithmetic, since a difference of times may need more than 32 bits. */
function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

function varintBytes(value: number): number {
  let count = 1;
  for (let rest = zigzag(value); rest >= 0x80; rest = Math.floor(rest / 0x80)) count++;
  return count;
}

function writeVarint(bytes: Buffer, at: number, value: number): number {
  let rest = zigzag(value);
  for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) bytes[at++] = 0x80 | rest;
  bytes[at] = rest;
  return at + 1;
}
