import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';

const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);
const CHUNK_BYTES = 64 * 1024;

/**
 * Reads a log, plain or gzip, in pieces of whole lines, each as soon as it is there. `-` is standard input.
 * `onRead` hears how many bytes of the file each read took.
 */
export async function* readLog(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Buffer> {
  const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  try {
    yield* wholeLines(unzipped(reported(stream, onRead)));
  } catch (error) {
    throw new Error(`cannot read ${file === '-' ? 'standard input' : file}: ${reasonOf(error)}`, {
      cause: error,
    });
  }
}

/** The system's words for a failure, without its code and call. */
export function reasonOf(error: unknown): string {
  const { errno, syscall, code, message } = error as NodeJS.ErrnoException;
  if (code?.startsWith('Z_')) return `damaged gzip data (${message})`;
  return (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || message;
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
  yield* isGzip
    ? pipeline(Readable.from(all()), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)
    : all();
}

/** Cuts a stream of bytes at line breaks. A "line" far longer than any real one is cut anywhere, to bound memory. */
export async function* wholeLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    const lastBreak = bytes.findLastIndex((byte) => byte === 0x0a || byte === 0x0d);
    const cut = lastBreak < 0 && bytes.length > CHUNK_BYTES ? bytes.length : lastBreak + 1;
    if (cut > 0) yield bytes.subarray(0, cut);
    rest = bytes.subarray(cut);
  }
  if (rest.length > 0) yield rest;
}
