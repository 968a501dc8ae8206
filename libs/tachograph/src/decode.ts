import type { CardFile } from './card/card';
import { decodeCard } from './card/decode-card';
import { MAX_FILE_BYTES, UnreadableFileError } from './problems';
import type { RootKey } from './signatures/root-key';
import { decodeUnit } from './unit/decode-unit';
import type { UnitFile } from './unit/unit';
import { BLOCK_MARK } from './unit/unit-layouts';

export type TachographFile = CardFile | UnitFile;

const ZIP_MARK = 'PK\x03\x04';

/**
 * Reads the download of a driver card or a vehicle unit. Damage gives what could be read, with warnings.
 * Anything else throws an `UnreadableFileError`. Without root keys, every signature is unchecked.
 */
export function decodeTachograph(content: Uint8Array, rootKeys: readonly RootKey[] = []): TachographFile {
  if (content.length === 0) throw new UnreadableFileError('is empty, so it is not a tachograph download');
  if (content.length > MAX_FILE_BYTES) {
    throw new UnreadableFileError(`is not a tachograph download: it is over ${MAX_FILE_BYTES / 2 ** 20} MB`);
  }
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  if (bytes.toString('latin1', 0, ZIP_MARK.length) === ZIP_MARK) {
    throw new UnreadableFileError('is a zip archive and not a tachograph download: unpack it first');
  }
  return bytes[0] === BLOCK_MARK ? decodeUnit(bytes, rootKeys) : decodeCard(bytes, rootKeys);
}
