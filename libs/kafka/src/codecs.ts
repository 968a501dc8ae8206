// kafkajs reads only gzip, and one batch in another compression would stop a consumer for good.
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

function readOnly(decompress: (data: Buffer) => Uint8Array): () => object {
  return () => ({
    decompress(data: Buffer): Buffer {
      const { buffer, byteOffset, byteLength } = decompress(data);
      return Buffer.from(buffer, byteOffset, byteLength);
    },
  });
}

CompressionCodecs[CompressionTypes.Snappy] = readOnly(unsnappy);
CompressionCodecs[CompressionTypes.LZ4] = readOnly(unlz4);
CompressionCodecs[CompressionTypes.ZSTD] = readOnly(unzstd);
