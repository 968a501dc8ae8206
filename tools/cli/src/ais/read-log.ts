import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { systemReason } from '../system-reason';

const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);
const READ_BYTES = 1024 * 1024;
const PIECE_BYTES = 64 * 1024;

/**
 * Reads a log, plain or gzip, in pieces of whole lines, each as soon as it is there. `-` is standard input.
 * A piece is good until the next is asked for. `onRead` hears how many bytes of the file each read took.
 */
export async function* readLog(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  const stream = file === '-' ? process.stdin : chunksOf(file);
  try {
    yield* wholeLines(unzipped(reported(stream, onRead)));
  } catch (error) {
    throw new Error(`Cannot read ${file === '-' ? 'standard input' : file}: ${systemReason(error)}`, {
      cause: error,
    });
  }
}

/** Reads into one buffer again and again. A stream's fresh buffers cost a tenth of the time that decoding takes. */
async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  const handle = await open(file);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  try {
    for (let length; (length = (await handle.read(buffer)).bytesRead) > 0;) yield buffer.subarray(0, length);
  } finally {
    await handle.close();
  }
}

async function* reported(
  chunks: AsyncIterable<Buffer>,
  onRead?: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    onRead?.(chunk.length);
    yield chunk;
  }
}

async function* unzipped(chunks: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  let head = Buffer.alloc(0);
  while (head.length < GZIP_MAGIC.length) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* all(): AsyncGenerator<Buffer> {
    yield head;
    yield* chunks;
  }
  const isGzip = head.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC);
  // A failure destroys the last stream, and so reaches whoever iterates it.
  yield* isGzip ? pipeline(copies(all()), createGunzip({ chunkSize: PIECE_BYTES }), () => undefined) : all();
}

/** For a reader that asks for the next chunk before it is done with the last. */
export async function* copies(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

/**
 * Cuts a stream of bytes at line breaks, into pieces that are good until the next is asked for. A "line" far longer
 * than any real one is cut anywhere, to bound memory.
 */
export async function* wholeLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(PIECE_BYTES);
  let length = 0;
  for await (const chunk of chunks) {
    for (let from = 0; from < chunk.length;) {
      const copied = chunk.copy(buffer, length, from);
      from += copied;
      length += copied;
      const lastBreak = buffer.subarray(0, length).findLastIndex((byte) => byte === 0x0a || byte === 0x0d);
      const cut = lastBreak < 0 && length === PIECE_BYTES ? length : lastBreak + 1;
      if (cut > 0) yield buffer.subarray(0, cut);
      length = buffer.copy(buffer, 0, cut, length);
    }
  }
  if (length > 0) yield buffer.subarray(0, length);
}
