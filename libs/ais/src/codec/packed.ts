import type { AisMessage } from '../messages.generated';
import { readMessage, type Reception } from './read-message';

/** A message as it was received, in a quarter of the JSON that it takes decoded. */
export type PackedMessage = [
  payload: string,
  fillBits: number,
  receivedAt: string | null,
  source: string | null,
  channel: string | null,
  flags: number,
];

const OWN_STATION = 1;
const TIME_CORRECTED = 2;

export function pack(payload: string, fillBits: number, reception: Reception): PackedMessage {
  const flags = (reception.ownStation ? OWN_STATION : 0) | (reception.timeCorrected ? TIME_CORRECTED : 0);
  return [payload, fillBits, reception.receivedAt, reception.source, reception.channel, flags];
}

export function unpackMessage([
  payload,
  fillBits,
  receivedAt,
  source,
  channel,
  flags,
]: PackedMessage): AisMessage {
  const bytes = Buffer.from(payload, 'latin1');
  const message = readMessage(bytes, 0, bytes.length, fillBits, {
    receivedAt,
    timeCorrected: (flags & TIME_CORRECTED) !== 0 || undefined,
    source,
    channel,
    ownStation: (flags & OWN_STATION) !== 0,
  });
  if (typeof message === 'string') throw new Error(`A packed AIS message is damaged: ${message}`);
  return message;
}
