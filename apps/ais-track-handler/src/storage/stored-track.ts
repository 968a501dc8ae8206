// A row of `tracks`, as text. None of its columns holds a tab or a line break.
import type { Track } from '@trimodal/events';
import type { TrackState } from '../tracks/merge';
import type { Recent } from '../tracks/recent';

/** The version of what `tracks` and `outbox` hold. */
export const FORMAT = 1;

export interface StoredTrack {
  track: string;
  memory: string;
  recent: string;
}

/** What the rules remember beside the track. */
type Memory = [
  format: number,
  times: TrackState['times'],
  beforeJump: TrackState['beforeJump'] | null,
  distress: TrackState['distress'] | null,
];

/** A packed message holds no control character. */
const BETWEEN_RECENT = '\x1e';

/** The SQL that makes of a row the line that `splitTracks` reads. */
export const TRACK_AS_LINE = `concat_ws(E'\\t', mmsi, track, memory, recent)`;

export function splitTracks(lines: string): Map<number, StoredTrack> {
  const tracks = new Map<number, StoredTrack>();
  for (const line of lines.split('\n')) {
    const [mmsi, track, memory, recent] = line.split('\t');
    if (track) tracks.set(Number(mmsi), { track, memory, recent });
  }
  return tracks;
}

export function requireFormat(format: number): void {
  if (format !== FORMAT)
    throw new Error(`The database holds format ${format}, which this release cannot read`);
}

export function readState({ track, memory }: StoredTrack): TrackState {
  const [format, times, beforeJump, distress] = JSON.parse(memory) as Memory;
  requireFormat(format);
  return {
    track: JSON.parse(track) as Track,
    times,
    beforeJump: beforeJump ?? undefined,
    distress: distress ?? undefined,
  };
}

export function memoryText({ times, beforeJump, distress }: TrackState): string {
  return JSON.stringify([FORMAT, times, beforeJump, distress] satisfies Memory);
}

export function readRecent({ recent }: StoredTrack): Recent[] {
  return recent.split(BETWEEN_RECENT);
}

export function recentText(recent: Recent[]): string {
  return recent.join(BETWEEN_RECENT);
}
