import { type AisMessage, packedJson, unpackMessage } from '@trimodal/ais';
import { merge, type Merged, type TrackState } from '../tracks/merge';
import { type Recent, remember } from '../tracks/recent';
import type { Reception } from './reception';

export interface StoredTrack {
  state: TrackState;
  recent: Recent[];
}

/** A track as one message leaves it. */
export interface Update extends StoredTrack, Merged {
  id: string;
  message: AisMessage;
  json: string;
}

/** Applies a reception to its tracks. It runs once to store and again to publish, with the same result. */
export function* updatesOf(reception: Reception, tracksBefore: readonly StoredTrack[]): Generator<Update> {
  const tracks = new Map(tracksBefore.map((stored) => [stored.state.track.mmsi, stored]));
  for (const [id, packed] of reception.messages) {
    const message = unpackMessage(packed);
    const json = packedJson(packed);
    const before = tracks.get(message.mmsi);
    const { state, waypoint, distress } = merge(before?.state, message);
    const added: Recent = [message.messageType, Buffer.byteLength(json), packed];
    const recent = remember(before?.recent ?? [], added, reception.publishedHistory);
    tracks.set(message.mmsi, { state, recent });
    yield { id, message, json, state, recent, waypoint, distress };
  }
}
