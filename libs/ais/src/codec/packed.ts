import type { Form } from '../layout/form';
import type { AisMessage } from '../messages.generated';
import { messageJson } from './json-writer';
import { Payload } from './payload';
import { readMessage, type Reception } from './read-values';
import { messageForm } from './select-form';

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

export function pack(payload: Payload, reception: Reception): PackedMessage {
  const [characters, fillBits] = payload.armoured();
  const flags = (reception.ownStation ? OWN_STATION : 0) | (reception.timeCorrected ? TIME_CORRECTED : 0);
  return [characters, fillBits, reception.receivedAt, reception.source, reception.channel, flags];
}

export function unpackMessage(packed: PackedMessage): AisMessage {
  return unpack(packed, readMessage);
}

/** The JSON of `unpackMessage(packed)`, written straight from the bits. */
export function packedJson(packed: PackedMessage): string {
  return unpack(packed, messageJson);
}

const payload = new Payload();

function unpack<T>(
  [characters, fillBits, receivedAt, source, channel, flags]: PackedMessage,
  convert: (form: Form, payload: Payload, reception: Reception) => T,
): T {
  const bytes = Buffer.from(characters, 'latin1');
  const form = payload.load(bytes, 0, bytes.length, fillBits) ? messageForm(payload) : 'bad-payload';
  if (typeof form === 'string') throw new Error(`A packed AIS message is damaged: ${form}`);
  const timeCorrected = (flags & TIME_CORRECTED) !== 0 || undefined;
  return convert(form, payload, {
    receivedAt,
    timeCorrected,
    source,
    channel,
    ownStation: (flags & OWN_STATION) !== 0,
  });
}
