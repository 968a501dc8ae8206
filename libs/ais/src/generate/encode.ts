import { armour } from '../codec/sixbit';
import type { AisMessage } from '../messages.generated';
import { checksum } from '../nmea/words';
import { encodePayload } from './encode-payload';

type DraftOf<Message> = Message extends AisMessage
  ? Pick<Message, 'messageType' | 'mmsi'> & Partial<Message>
  : never;

/** A message to encode. What it leaves out is sent as "not available", or else as zero. */
export type MessageDraft = DraftOf<AisMessage>;

export interface EncodeOptions {
  /** Ties the lines of a long message together: 0 to 9. */
  sequenceId?: number;
}

/** Keeps a sentence within NMEA's 82 characters. */
const CHARACTERS_PER_SENTENCE = 60;

/** The lines of a message. Its `source` and `receivedAt`, if it has them, go in a tag block on the first. */
export function encodeMessage(message: MessageDraft, { sequenceId = 0 }: EncodeOptions = {}): string[] {
  const lines = sentencesOf(encodePayload(message), message, sequenceId);
  lines[0] = tagBlock(message) + lines[0];
  return lines;
}

/** Wraps any bits, written as 0s and 1s, in sentences. */
export function sentencesOf(
  bits: string,
  { channel = 'A', ownStation }: Pick<MessageDraft, 'channel' | 'ownStation'> = {},
  sequenceId = 0,
): string[] {
  const fillBits = (6 - (bits.length % 6)) % 6;
  const payload = (bits + '0'.repeat(fillBits)).replace(/.{6}/g, (sixBits) =>
    String.fromCharCode(armour(parseInt(sixBits, 2))),
  );
  const count = Math.max(1, Math.ceil(payload.length / CHARACTERS_PER_SENTENCE));
  return Array.from({ length: count }, (_, index) => {
    const fields = [
      ownStation ? 'AIVDO' : 'AIVDM',
      count,
      index + 1,
      count > 1 ? sequenceId : '',
      channel,
      payload.slice(index * CHARACTERS_PER_SENTENCE, (index + 1) * CHARACTERS_PER_SENTENCE),
      index + 1 === count ? fillBits : 0,
    ];
    return `!${withChecksum(fields.join(','))}`;
  });
}

function tagBlock({ source, receivedAt }: MessageDraft): string {
  const tags = source ? [`s:${source}`] : [];
  if (receivedAt) {
    const ms = Date.parse(receivedAt);
    tags.push(`c:${ms % 1000 === 0 ? ms / 1000 : ms}`);
  }
  return tags.length === 0 ? '' : `\\${withChecksum(tags.join(','))}\\`;
}

/** Appends `*` and the checksum to the inside of a sentence or a tag block. */
export function withChecksum(text: string): string {
  const bytes = Buffer.from(text);
  return `${text}*${checksum(bytes, 0, bytes.length).toString(16).toUpperCase().padStart(2, '0')}`;
}
