import { type FileWarning, hexCode, refuseTooMany, warn } from '../problems';

/** One of the card's files, as a download holds it: `id (2) | appendix (1) | length (2) | value`. */
export interface CardObject {
  id: number;
  application: 'gen1' | 'gen2';
  /** Of the header. */
  offset: number;
  /** Shorter than `length` where the download breaks off. */
  value: Buffer;
  length: number;
  signature?: Buffer;
}

export const OBJECT_HEADER_BYTES = 5;
export const APPENDIX = { signature: 1, gen2: 2 } as const;
const RESERVED_LENGTH = 0xffff;

/** The data objects, each with the signature that follows it. */
export function splitCardObjects(bytes: Buffer, warnings: FileWarning[]): CardObject[] {
  const objects: CardObject[] = [];
  let offset = 0;
  while (offset < bytes.length) {
    const start = offset + OBJECT_HEADER_BYTES;
    const length = start > bytes.length ? RESERVED_LENGTH : bytes.readUInt16BE(offset + 3);
    if (length === RESERVED_LENGTH || bytes.readUIntBE(offset, 5) === 0) {
      warn(warnings, offset, `The last ${bytes.length - offset} bytes are no card data and were not read`);
      break;
    }
    const id = bytes.readUInt16BE(offset);
    const appendix = bytes[offset + 2];
    const application = appendix & APPENDIX.gen2 ? 'gen2' : 'gen1';
    const value = bytes.subarray(start, start + length);
    const previous = objects.at(-1);

    if (value.length < length)
      warn(warnings, offset, `The download breaks off inside file ${hexCode(id, 4)}`);
    if (appendix > (APPENDIX.gen2 | APPENDIX.signature)) {
      warn(warnings, offset, `File ${hexCode(id, 4)} is of an unknown kind and was skipped`);
    } else if (!(appendix & APPENDIX.signature)) {
      objects.push({ id, application, offset, value, length });
    } else if (previous?.id === id && previous.application === application) {
      if (value.length === length) previous.signature = value;
    } else {
      warn(warnings, offset, `The signature of file ${hexCode(id, 4)} comes without its data`);
    }
    refuseTooMany('parts', objects.length);
    offset = start + length;
  }
  return objects;
}
