import { type PackedMessage, packedReceivedAt } from '@trimodal/ais';

/**
 * A message that a track's records repeat. These are kept with the track, still packed, so that publishing needs
 * neither a search of the history nor a cache that another replica could make stale. It is text, so that it is stored
 * and read without parsing: two digits for the type, five for the bytes of its JSON, and the packed message.
 */
export type Recent = string;

const TYPE_END = 2;
const BYTES_END = 7;

/** What a Kafka record holds beside the track itself. */
export const MAX_RECENT_BYTES = 990_000;

export function recentOf(messageType: number, jsonBytes: number, packed: PackedMessage): Recent {
  return (
    String(messageType).padStart(TYPE_END, '0') +
    String(jsonBytes).padStart(BYTES_END - TYPE_END, '0') +
    packed
  );
}

export const packedIn = (entry: Recent): PackedMessage => entry.slice(BYTES_END);
const receivedAt = (entry: Recent): string => packedReceivedAt(packedIn(entry))!;
const typeOf = (entry: Recent): number => digitsIn(entry, 0, TYPE_END);
const bytesOf = (entry: Recent): number => digitsIn(entry, TYPE_END, BYTES_END) + ','.length;

function digitsIn(entry: Recent, from: number, to: number): number {
  let value = 0;
  for (let at = from; at < to; at++) value = 10 * value + entry.charCodeAt(at) - 0x30;
  return value;
}

/** Adds a message in order of time, and keeps the newest `limit` that fit a record, and the newest of each type. */
export function remember(recent: readonly Recent[], added: Recent, limit: number): Recent[] {
  const addedAt = receivedAt(added);
  const all = recent.toSpliced(recent.findLastIndex((other) => receivedAt(other) <= addedAt) + 1, 0, added);
  let bytes = all.reduce((sum, entry) => sum + bytesOf(entry), 0);

  return all.filter((entry, index) => {
    if (index >= all.length - limit && bytes <= MAX_RECENT_BYTES) return true;
    const type = typeOf(entry);
    if (all.findLastIndex((other) => typeOf(other) === type) === index) return true;
    bytes -= bytesOf(entry);
    return false;
  });
}
