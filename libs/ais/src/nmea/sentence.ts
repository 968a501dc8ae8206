import { COMMA, digits, find } from './ascii';
import { findAtMost } from './words';

/** The fields of `!AIVDM,count,number,sequenceId,channel,payload,fillBits`. */
export interface Sentence {
  /** The two letters before `VD`, as one number. */
  talker: number;
  ownStation: boolean;
  count: number;
  number: number;
  /** -1 when the field is empty. */
  sequenceId: number;
  channel: string | null;
  payloadStart: number;
  payloadEnd: number;
  fillBits: number;
}

export const MAX_FRAGMENTS = 9;

const [V, D, M, O] = Buffer.from('VDMO');

/** Some receivers number the channels. */
const CHANNELS = Array.from({ length: 256 }, (_, code) => {
  const name = String.fromCharCode(code).toUpperCase();
  return { 1: 'A', 2: 'B' }[name] ?? (/^[A-Z]$/.test(name) ? name : null);
});

/** Whether the address that starts at `from` is VDM or VDO, of any talker. */
export function isAisAddress(bytes: Buffer, from: number): boolean {
  return bytes[from + 2] === V && bytes[from + 3] === D && (bytes[from + 4] === M || bytes[from + 4] === O);
}

/** Reads the fields from the address to the `*`. Undefined if they are not those of an AIS sentence. */
export function readSentence(bytes: Buffer, from: number, star: number): Sentence | undefined {
  const addressEnd = from + 5;
  const countEnd = find(bytes, COMMA, addressEnd + 1, star);
  const numberEnd = find(bytes, COMMA, countEnd + 1, star);
  const idEnd = find(bytes, COMMA, numberEnd + 1, star);
  const channelEnd = find(bytes, COMMA, idEnd + 1, star);
  if (bytes[addressEnd] !== COMMA || channelEnd >= star) return undefined;
  // A sound payload holds nothing as low as a comma, so the second search ends at once.
  const payloadEnd = find(bytes, COMMA, findAtMost(bytes, COMMA, channelEnd + 1), star);
  if (payloadEnd >= star) return undefined;

  const count = digits(bytes, addressEnd + 1, countEnd);
  const number = digits(bytes, countEnd + 1, numberEnd);
  // Some receivers add a field of their own after the fill bits.
  const fillBits = digits(bytes, payloadEnd + 1, find(bytes, COMMA, payloadEnd + 1, star));
  if (number < 1 || number > count || count > MAX_FRAGMENTS || fillBits < 0 || fillBits > 5) return undefined;

  return {
    talker: (bytes[from] << 8) | bytes[from + 1],
    ownStation: bytes[from + 4] === O,
    count,
    number,
    sequenceId: idEnd === numberEnd + 1 ? -1 : digits(bytes, numberEnd + 1, idEnd) | 0,
    channel: CHANNELS[bytes[idEnd + 1]],
    payloadStart: channelEnd + 1,
    payloadEnd,
    fillBits,
  };
}
