import { buffer } from 'node:stream/consumers';
import { MAX_FILE_BYTES } from '@trimodal/tachograph';
import { format as formatBytes } from 'bytes';
import type { FastifyRequest } from 'fastify';
import { fromBufferPromise } from 'yauzl';
import { Refusal } from '../requests/refusal';

/** Ten years of monthly downloads from eighty drivers. */
export const MAX_FILES = 10_000;
export const ZIP_TYPES = ['application/zip', 'application/x-zip-compressed'];

/** It has its content, or the reason why that could not be had. */
export type UploadedFile = { fileName: string; content: Buffer } | { fileName: string; reason: string };

/** What Finder and Explorer add to an archive by themselves. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/i;

/** The request's files one by one, with archives unpacked. */
export async function* uploadedFiles(
  request: FastifyRequest,
  maxBytes: number,
): AsyncGenerator<UploadedFile> {
  let [count, bytes] = [0, 0];
  for await (const part of partsOf(request)) {
    for await (const file of isZip(part.content) ? unzip(part.fileName, part.content) : [part]) {
      if (++count > MAX_FILES) throw new Refusal(413, `An upload may hold at most ${MAX_FILES} files`);
      if ('content' in file) bytes += file.content.length;
      if (bytes > maxBytes) throw uploadTooLarge(maxBytes);
      yield file;
    }
  }
}

export function uploadTooLarge(maxBytes: number): Refusal {
  return new Refusal(413, `An upload may hold at most ${formatBytes(maxBytes)} (road.maxUploadSize)`);
}

async function* partsOf(request: FastifyRequest): AsyncGenerator<{ fileName: string; content: Buffer }> {
  if (Buffer.isBuffer(request.body)) {
    yield { fileName: 'upload.zip', content: request.body };
    return;
  }
  if (!request.isMultipart()) {
    throw new Refusal(415, 'Send multipart/form-data with the field "files", or an application/zip');
  }
  try {
    for await (const part of request.files()) {
      yield { fileName: printable(part.filename), content: await part.toBuffer() };
    }
  } catch (cause) {
    const { statusCode = 400, message } = cause as Error & { statusCode?: number };
    throw new Refusal(statusCode, `The upload could not be read: ${message}`);
  }
}

function isZip(content: Buffer): boolean {
  return content.toString('latin1', 0, 2) === 'PK';
}

async function* unzip(zipName: string, content: Buffer): AsyncGenerator<UploadedFile> {
  const unreadable = (fileName: string, error: unknown): UploadedFile => ({
    fileName,
    reason: `${fileName} could not be unpacked: ${(error as Error).message}`,
  });
  try {
    const zip = await fromBufferPromise(content);
    for await (const entry of zip.eachEntry()) {
      if (CLUTTER.test(entry.fileName)) continue;
      const fileName = printable(entry.fileName);
      try {
        // yauzl holds an entry to the size that it states.
        if (entry.uncompressedSize > MAX_FILE_BYTES)
          throw new Error('it is larger than any tachograph download');
        if (entry.isEncrypted()) throw new Error('it has a password');
        yield { fileName, content: await buffer(await zip.openReadStreamPromise(entry)) };
      } catch (error) {
        yield unreadable(fileName, error);
      }
    }
  } catch (error) {
    yield unreadable(zipName, error);
  }
}

/** Without its folders, and without what no header or table can hold. */
function printable(path = ''): string {
  const name = path.slice(path.lastIndexOf('/') + 1).slice(-200);
  return name.replace(/[\p{Cc}\p{Cs}]/gu, '_') || 'unnamed';
}
