// A reception's tracks stay text until their turn, and become text again after it. As objects they would outlive
// several collections of the young generation, and that would cost more than parsing and merging them.
import { packedJson, unpackMessage } from '@trimodal/ais';
import type { DistressAlert } from '@trimodal/events';
import { readRecent, readState, type StoredTrack } from '../storage/stored-track';
import { merge, type Merged, type TrackState } from '../tracks/merge';
import { type Recent, recentOf, remember } from '../tracks/recent';
import type { Reception } from './reception';

type Tracks = ReadonlyMap<number, StoredTrack>;

/** A message, and its track as it leaves it. */
export interface Update {
  id: string;
  mmsi: number;
  version: number;
  messageType: number;
  messageJson: string;
  trackJson: string;
  added: Recent;
  /** No later message of the reception is for this track. */
  isLast: boolean;
  distress?: Omit<DistressAlert, 'type' | 'id' | 'timestamp'>;
}

/** A reception, and all that follows from it. */
export interface Applied {
  reception: Reception;
  tracksBefore: Tracks;
  updates: Update[];
}

/** A replica that finds a reception and its tracks in the outbox gets the same result as the one that stored it. */
export function applyReception(
  reception: Reception,
  tracksBefore: Tracks,
  onMerged?: (update: Update, merged: Merged, receivedAt: string) => void,
): Applied {
  const lastIndex = new Map(reception.messages.map(([, mmsi], index) => [mmsi, index]));
  const states = new Carried<TrackState>(tracksBefore, readState);
  const updates = reception.messages.map(([id, mmsi, packed], index) => {
    const message = unpackMessage(packed);
    const [messageJson, receivedAt] = [packedJson(packed), message.receivedAt!];
    const merged = merge(states.get(mmsi), message);
    const { track } = merged.state;
    const { version, kind, latitude, longitude } = track;
    const update: Update = {
      id,
      mmsi,
      version,
      messageType: message.messageType,
      messageJson,
      trackJson: JSON.stringify(track),
      added: recentOf(message.messageType, Buffer.byteLength(messageJson), packed),
      isLast: lastIndex.get(mmsi) === index,
      distress: merged.distress && {
        mmsi,
        kind,
        test: merged.distress === 'test',
        latitude,
        longitude,
        receivedAt,
      },
    };
    states.set(update, merged.state);
    onMerged?.(update, merged, receivedAt);
    return update;
  });
  return { reception, tracksBefore, updates };
}

/** Each update, with its track's recent messages. They can be many, so they are worked out as they are needed. */
export function* withRecent({ reception, tracksBefore, updates }: Applied): Generator<[Update, Recent[]]> {
  const recents = new Carried<Recent[]>(tracksBefore, readRecent);
  for (const update of updates) {
    const recent = remember(recents.get(update.mmsi) ?? [], update.added, reception.publishedHistory);
    recents.set(update, recent);
    yield [update, recent];
  }
}

/** Holds a part of each track from its first message to its last. */
class Carried<Part> {
  private readonly parts = new Map<number, Part>();

  constructor(
    private readonly stored: Tracks,
    private readonly read: (stored: StoredTrack) => Part,
  ) {}

  get(mmsi: number): Part | undefined {
    const stored = this.stored.get(mmsi);
    return this.parts.get(mmsi) ?? (stored && this.read(stored));
  }

  set({ mmsi, isLast }: Update, part: Part): void {
    if (isLast) this.parts.delete(mmsi);
    else this.parts.set(mmsi, part);
  }
}
