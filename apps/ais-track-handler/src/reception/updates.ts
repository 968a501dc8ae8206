import { packedJson, unpackMessage } from '@trimodal/ais';
import type { StoredTrack } from '../storage/stored-track';
import { merge, type Merged } from '../tracks/merge';
import { type Recent, remember } from '../tracks/recent';
import type { Reception } from './reception';

/** A message, and its track as it leaves it. */
export interface Update extends StoredTrack, Merged {
  id: string;
  messageType: number;
  receivedAt: string;
  messageJson: string;
  trackJson: string;
}

/** Applies a reception to its tracks. A replica that finds both in the outbox gets the same result. */
export function updatesOf(reception: Reception, tracksBefore: readonly StoredTrack[]): Update[] {
  const tracks = new Map(tracksBefore.map((stored) => [stored.state.track.mmsi, stored]));
  return reception.messages.map(([id, packed]) => {
    const message = unpackMessage(packed);
    const { mmsi, messageType } = message;
    const messageJson = packedJson(packed);
    const before = tracks.get(mmsi);
    const { state, waypoint, distress } = merge(before?.state, message);
    const added: Recent = [messageType, Buffer.byteLength(messageJson), packed];
    const update: Update = {
      id,
      messageType,
      receivedAt: message.receivedAt!,
      messageJson,
      trackJson: JSON.stringify(state.track),
      state,
      recent: remember(before?.recent ?? [], added, reception.publishedHistory),
      waypoint,
      distress,
    };
    tracks.set(mmsi, update);
    return update;
  });
}
