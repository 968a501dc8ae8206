// kafkajs reads only gzip, and one batch in another compression would stop a consumer for good.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { decompress as unzstd } from 'fzstd';
import { CompressionCodecs, CompressionTypes } from 'kafkajs';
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

function chunkFor(expectedBytes: number): number {
  return Math.min(1024 + Math.ceil(expectedBytes), 1024 * 1024);
}

function readOnly(decompress: (data: Buffer) => Uint8Array): () => object {
  return () => ({
    decompress(data: Buffer): Buffer {
      const { buffer, byteOffset, byteLength } = decompress(data);
      return Buffer.from(buffer, byteOffset, byteLength);
    },
  });
}

// Each chunk is a trip to the thread pool. The quickest level already shrinks JSON records to a tenth.
CompressionCodecs[CompressionTypes.GZIP] = () => ({
  compress: ({ buffer }: { buffer: Buffer }) =>
    promisify(gzip)(buffer, { level: 1, chunkSize: chunkFor(buffer.length / 4) }),
  decompress: (data: Buffer) => promisify(gunzip)(data, { chunkSize: chunkFor(16 * data.length) }),
});
CompressionCodecs[CompressionTypes.Snappy] = readOnly(unsnappy);
CompressionCodecs[CompressionTypes.LZ4] = readOnly(unlz4);
CompressionCodecs[CompressionTypes.ZSTD] = readOnly(unzstd);
