import { clientFault, excerpt } from '../fault';

const XML_MEDIA_TYPE = /^\s*(text\/xml|application\/(soap\+)?xml)\s*(;|$)/i;
const CHARSET = /;\s*charset\s*=\s*["']?([^\s"';]+)/i;
const DECLARED_ENCODING = /^<\?xml\s[^>]*encoding\s*=\s*["']([^"']+)/;

/** SOAP 1.2's media type passes, so that its envelope can be answered with a VersionMismatch. */
export function checkMediaType(contentType = ''): void {
  if (!XML_MEDIA_TYPE.test(contentType)) {
    const message = `The Content-Type must be text/xml, not "${excerpt(contentType)}".`;
    throw clientFault('UNSUPPORTED_MEDIA_TYPE', message, 415);
  }
}

/** The text of an XML body. As in RFC 7303, its first bytes outrank the HTTP charset, and that the XML declaration. */
export function decodeText(body: Buffer, contentType: string): string {
  const encoding =
    encodingOfFirstBytes(body) ??
    CHARSET.exec(contentType)?.[1] ??
    DECLARED_ENCODING.exec(body.toString('latin1', 0, 200))?.[1] ??
    'utf-8';
  const decoder = decoderFor(encoding);
  try {
    return decoder.decode(body);
  } catch {
    throw clientFault(
      'MALFORMED_XML',
      `The body is not valid ${encoding}. Name its charset in the Content-Type.`,
    );
  }
}

/** A byte order mark, or the zero half of the ASCII character that any UTF-16 document begins with. */
function encodingOfFirstBytes(body: Buffer): string | undefined {
  if (body[0] === 0xef && body[1] === 0xbb) return 'utf-8';
  if (body[0] === 0xfe || body[0] === 0) return 'utf-16be';
  if (body[0] === 0xff || body[1] === 0) return 'utf-16le';
  return undefined;
}

const decoders = new Map<string, TextDecoder>();

function decoderFor(encoding: string): TextDecoder {
  const label = encoding.trim().toLowerCase();
  try {
    if (!decoders.has(label)) decoders.set(label, new TextDecoder(label, { fatal: true }));
    return decoders.get(label)!;
  } catch {
    throw clientFault(
      'UNSUPPORTED_MEDIA_TYPE',
      `The charset "${excerpt(encoding)}" is unknown. Use UTF-8.`,
      415,
    );
  }
}
