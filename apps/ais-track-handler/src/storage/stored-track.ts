import type { Track } from '@trimodal/events';
import type { TrackState } from '../tracks/merge';
import type { Recent } from '../tracks/recent';

export interface StoredTrack {
  state: TrackState;
  recent: Recent[];
}

/** The version of the JSON in a track's `memory` and in the outbox. */
export const FORMAT = 1;

/** What the rules and the records need beside the track itself. */
type Memory = [
  format: number,
  times: TrackState['times'],
  recent: Recent[],
  beforeJump: TrackState['beforeJump'] | null,
  distress: TrackState['distress'] | null,
];

export function requireFormat(format: number): void {
  if (format !== FORMAT)
    throw new Error(`The database holds format ${format}, which this release cannot read`);
}

export function memoryJson({ state, recent }: StoredTrack): string {
  return JSON.stringify([FORMAT, state.times, recent, state.beforeJump, state.distress] satisfies Memory);
}

/** The SQL that makes, of a row of `tracks`, an element of the list that `parseTracks` reads. */
export const TRACK_AS_TEXT = `'[' || track::text || ',' || memory || ']'`;

export function parseTracks(list: string): StoredTrack[] {
  return (JSON.parse(list) as [Track, Memory][]).map(
    ([track, [format, times, recent, beforeJump, distress]]) => {
      requireFormat(format);
      return {
        state: { track, times, beforeJump: beforeJump ?? undefined, distress: distress ?? undefined },
        recent,
      };
    },
  );
}
