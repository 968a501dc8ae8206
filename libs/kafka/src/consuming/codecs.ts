import { gunzipSync } from 'node:zlib';
import { decompress as unzstd } from 'fzstd';
import { decompress as unlz4 } from 'lz4js';
import { uncompress as unsnappyBlock } from 'snappyjs';

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;

/** librdkafka writes one bare block. The Java client writes length-prefixed blocks behind a header. */
function unsnappy(data: Buffer): Uint8Array {
  if (!data.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return unsnappyBlock(data);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < data.length;) {
    const end = at + 4 + data.readUInt32BE(at);
    blocks.push(unsnappyBlock(data.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}

/** One chunk spares a copy, and JSON records shrink to about a tenth. */
function ungzip(data: Buffer): Uint8Array {
  return gunzipSync(data, { chunkSize: Math.min(1024 + 16 * data.length, 1024 * 1024) });
}

const CODECS: ((data: Buffer) => Uint8Array)[] = [ungzip, unsnappy, unlz4, unzstd];

/** `codec` is Kafka's number for it, from 1 to 4. */
export function decompress(codec: number, data: Buffer): Buffer {
  const { buffer, byteOffset, byteLength } = CODECS[codec - 1](data);
  return Buffer.from(buffer, byteOffset, byteLength);
}
