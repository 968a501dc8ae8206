import type { Form } from '../layout/form';
import type { AisMessage } from '../messages.generated';
import { JsonLines, messageJson } from './json-writer';
import { Payload } from './payload';
import { readMessage, type Reception } from './read-values';
import { messageForm } from './select-form';

/**
 * A message as it was received, in a fifth of the JSON that it takes decoded. The text holds no control character.
 * It is the time, a comma, a digit of flags, the count of fill bits, the payload, a comma, and `Origin` as JSON.
 */
export type PackedMessage = string;

type Origin = [source: string | null, channel: string | null];

const OWN_STATION = 1;
const TIME_CORRECTED = 2;
const COMMA = 0x2c;

export function pack(payload: Payload, reception: Reception): PackedMessage {
  const [characters, fillBits] = payload.armoured();
  const flags = (reception.ownStation ? OWN_STATION : 0) | (reception.timeCorrected ? TIME_CORRECTED : 0);
  const origin = JSON.stringify([reception.source, reception.channel] satisfies Origin);
  return [reception.receivedAt, `${flags}${fillBits}${characters}`, origin].join();
}

export function packedReceivedAt(packed: PackedMessage): string | null {
  return packed.slice(0, packed.indexOf(',')) || null;
}

export function unpackMessage(packed: PackedMessage): AisMessage {
  return unpack(packed, readMessage);
}

/** The JSON of `unpackMessage(packed)`, written straight from the bits. */
export function packedJson(packed: PackedMessage): string {
  return unpack(packed, messageJson);
}

/** The same for several, with commas between. The next JSON that this library writes overwrites these bytes. */
export function packedJsonList(messages: readonly PackedMessage[]): Buffer {
  const list = new JsonLines(COMMA);
  const add = list.add.bind(list);
  for (const packed of messages) unpack(packed, add);
  return list.take().subarray(0, -1);
}

const payload = new Payload();
/** Holds a time and the longest payload. */
const scratch = Buffer.alloc(256);

function unpack<T>(
  packed: PackedMessage,
  convert: (form: Form, payload: Payload, reception: Reception) => T,
): T {
  const flagsAt = packed.indexOf(',') + 1;
  const payloadEnd = packed.indexOf(',', flagsAt);
  const [flags, fillBits] = [Number(packed[flagsAt]), Number(packed[flagsAt + 1])];
  scratch.write(packed, 'latin1');
  const form = payload.load(scratch, flagsAt + 2, payloadEnd, fillBits)
    ? messageForm(payload)
    : 'bad-payload';
  if (typeof form === 'string') throw new Error(`A packed AIS message is damaged: ${form}`);
  const [source, channel] = JSON.parse(packed.slice(payloadEnd + 1)) as Origin;
  return convert(form, payload, {
    receivedAt: packedReceivedAt(packed),
    timeCorrected: (flags & TIME_CORRECTED) !== 0 || undefined,
    source,
    channel,
    ownStation: (flags & OWN_STATION) !== 0,
  });
}
