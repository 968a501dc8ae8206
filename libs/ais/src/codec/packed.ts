import type { Form } from '../layout/form';
import type { AisMessage } from '../messages.generated';
import { COMMA, digits } from '../nmea/ascii';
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
const MAX_ORIGINS = 10_000;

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

/** A few receivers bring all messages, and parsing their names again would cost as much as the rest of unpacking. */
const origins = new Map<string, Origin>();

function readOrigin(text: string): Origin {
  let origin = origins.get(text);
  if (!origin) {
    if (origins.size === MAX_ORIGINS) origins.clear();
    origin = JSON.parse(text) as Origin;
    // `text` itself would keep alive all that it was cut from.
    origins.set(JSON.stringify(origin), origin);
  }
  return origin;
}

function unpack<T>(
  packed: PackedMessage,
  convert: (form: Form, payload: Payload, reception: Reception) => T,
): T {
  const flagsAt = packed.indexOf(',') + 1;
  const payloadEnd = packed.indexOf(',', flagsAt);
  for (let at = flagsAt; at < payloadEnd; at++) scratch[at] = packed.charCodeAt(at);
  const flags = digits(scratch, flagsAt, flagsAt + 1);
  const fillBits = digits(scratch, flagsAt + 1, flagsAt + 2);
  const form = payload.load(scratch, flagsAt + 2, payloadEnd, fillBits)
    ? messageForm(payload)
    : 'bad-payload';
  if (typeof form === 'string') throw new Error(`A packed AIS message is damaged: ${form}`);
  const origin = readOrigin(packed.slice(payloadEnd + 1));
  return convert(form, payload, {
    receivedAt: packed.slice(0, flagsAt - 1) || null,
    timeCorrected: (flags & TIME_CORRECTED) !== 0 || undefined,
    source: origin[0],
    channel: origin[1],
    ownStation: (flags & OWN_STATION) !== 0,
  });
}
