import { unzipSync } from 'node:zlib';
import { clientFault, excerpt, type SoapFault } from '@trimodal/soap';

export const MAX_BODY_BYTES = 1024 * 1024;

/** A body without its Content-Encoding. Inflating stops at the limit, however much more there is. */
export function inflate(body: Buffer, contentEncoding?: string): Buffer {
  if (!contentEncoding || /^identity$/i.test(contentEncoding)) return body;
  if (!/^((x-)?gzip|deflate)$/i.test(contentEncoding)) {
    const message = `The Content-Encoding must be gzip or deflate, not "${excerpt(contentEncoding)}".`;
    throw clientFault('UNSUPPORTED_MEDIA_TYPE', message, 415);
  }
  try {
    return unzipSync(body, { maxOutputLength: MAX_BODY_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw clientFault('MALFORMED_XML', `The body is not valid ${contentEncoding} data.`);
  }
}

export function tooLarge(): SoapFault {
  return clientFault('TOO_LARGE', 'The body is over 1 MB.', 413);
}
