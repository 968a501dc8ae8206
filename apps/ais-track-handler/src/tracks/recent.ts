import type { PackedMessage } from '@trimodal/ais';

/**
 * A message that a track's records repeat. These are kept with the track, still packed, so that publishing needs
 * neither a search of the history nor a cache that another replica could make stale.
 */
export type Recent = [messageType: number, jsonBytes: number, message: PackedMessage];

/** What a Kafka record holds beside the track itself. */
export const MAX_RECENT_BYTES = 990_000;

const receivedAt = ([, , [, , time]]: Recent): string => time!;

/** Adds a message in order of time, and keeps the newest `limit` that fit a record, and the newest of each type. */
export function remember(recent: readonly Recent[], added: Recent, limit: number): Recent[] {
  const place = recent.findLastIndex((other) => receivedAt(other) <= receivedAt(added)) + 1;
  const all = recent.toSpliced(place, 0, added);

  const newestOfType = new Map<number, Recent>();
  for (const entry of all) newestOfType.set(entry[0], entry);
  let bytes = all.reduce((sum, [, jsonBytes]) => sum + jsonBytes + 1, 0);

  return all.filter((entry, index) => {
    const [messageType, jsonBytes] = entry;
    const isWanted = index >= all.length - limit && bytes <= MAX_RECENT_BYTES;
    if (isWanted || newestOfType.get(messageType) === entry) return true;
    bytes -= jsonBytes + 1;
    return false;
  });
}
