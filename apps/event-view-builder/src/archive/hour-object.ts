import type { Position } from '@trimodal/kafka';
import type { ObjectStore, ObjectVersion } from '../storage/object-store';
import { lineHeads } from './lines';

/** What a run of lines holds. Every record of its hour and partition before `end` is in it or before it. */
export interface Contents {
  events: number;
  end: Position;
}

export type HourObject = ObjectVersion & Contents;

export const NO_CONTENTS: Contents = { events: 0, end: { nextOffset: 0, appendedAtMs: 0 } };

export function followedBy(first: Contents, second: Contents): Contents {
  const appendedAtMs = Math.max(first.end.appendedAtMs, second.end.appendedAtMs);
  return { events: first.events + second.events, end: { nextOffset: second.end.nextOffset, appendedAtMs } };
}

export function toMetadata({ events, end }: Contents): Record<string, string> {
  return { events: `${events}`, 'next-offset': `${end.nextOffset}`, 'appended-at-ms': `${end.appendedAtMs}` };
}

/** Undefined only if the store says that there is no such object. A failed read throws. */
export async function inspect(store: ObjectStore, key: string): Promise<HourObject | undefined> {
  const object = await store.head(key);
  if (!object) return undefined;
  const { metadata, ...version } = object;
  if (metadata.events) {
    const end = {
      nextOffset: Number(metadata['next-offset']),
      appendedAtMs: Number(metadata['appended-at-ms']),
    };
    return { ...version, events: Number(metadata.events), end };
  }

  // An object that was restored from a copy on disk has lost its metadata.
  let contents = NO_CONTENTS;
  for await (const { offset, appendedAtMs } of lineHeads(await store.read(key))) {
    contents = followedBy(contents, { events: 1, end: { nextOffset: offset + 1, appendedAtMs } });
  }
  return { ...version, ...contents };
}
