import type { AisMessage } from '@trimodal/ais';
import type { Track, TrackAttributes } from '@trimodal/events';
import { readIsoTime } from '@trimodal/processing/iso-time';
import { type Attribute, describesSender, FACTS, MOTION, NOTHING_KNOWN, POSITION } from './attributes';
import { type Activation, activationToAlert } from './distress';
import { type Fix, isReachable } from './fix';
import { identify, isDistressDevice, kindProvedBy } from './identity';

/** A track, and what the rules remember beside it. Plain data, stored as JSON. */
export interface TrackState {
  track: Track;
  /** When each part was received, in milliseconds. A group of attributes goes by the name of its first. */
  times: Partial<Record<Attribute | 'kind' | 'lastSeen' | 'finePosition', number>>;
  /** While the position is a jump: the last one that was not. */
  beforeJump?: Fix;
  distress?: Activation;
}

export interface Merged {
  state: TrackState;
  /** The message's position, if it belongs on the track's path. */
  waypoint?: Fix;
  /** Set if the message calls for a `DISTRESS` alert. */
  distress?: Activation;
}

/** A message as the rules see it. */
type Report = Partial<TrackAttributes> &
  Pick<AisMessage, 'messageType' | 'mmsi' | 'source'> & { receivedAt: string };

const LONG_RANGE_TYPE = 27;
const FINE_POSITION_LASTS_MS = 10 * 60_000;

/** Adds a message to its track. Of two values the one received later wins, and at equal times the later to arrive. */
export function merge(before: TrackState | undefined, message: AisMessage): Merged {
  const report = message as Report;
  const atMs = readIsoTime(report.receivedAt)!;
  const state = before
    ? { ...before, track: { ...before.track }, times: { ...before.times } }
    : newState(report);
  const silentMs = atMs - (state.times.lastSeen ?? atMs);
  noteMessage(state, report, atMs);

  const merged: Merged = { state, waypoint: undefined, distress: undefined };
  if (describesSender(message)) {
    mergeFacts(state, report, atMs);
    if (!isOutrankedByFinePosition(state, report, atMs)) {
      // A report without a position still tells speed and course, so the two have times of their own.
      if ('speedOverGround' in report) replace(state, MOTION, report, atMs);
      merged.waypoint = mergePosition(state, report, atMs);
    }
  }
  if (isDistressDevice(state.track.kind)) {
    merged.distress = activationToAlert(message, state.distress, silentMs);
    state.distress = merged.distress ?? state.distress;
  }
  return merged;
}

function newState({ mmsi, messageType, source, receivedAt }: Report): TrackState {
  const track: Track = {
    mmsi,
    version: 0,
    messageType,
    source,
    ...identify(mmsi),
    firstSeen: receivedAt,
    lastSeen: receivedAt,
    positionAt: null,
    positionJump: false,
    ...NOTHING_KNOWN,
  };
  return { track, times: {} };
}

/** Whether a part received at `atMs` is the newest so far, in which case that becomes its time. */
function claim({ times }: TrackState, part: keyof TrackState['times'], atMs: number): boolean {
  if (atMs < (times[part] ?? atMs)) return false;
  times[part] = atMs;
  return true;
}

function noteMessage(state: TrackState, { messageType, source, receivedAt }: Report, atMs: number): void {
  const { track } = state;
  track.version++;
  if (receivedAt < track.firstSeen) track.firstSeen = receivedAt;
  if (claim(state, 'lastSeen', atMs)) {
    track.lastSeen = receivedAt;
    track.messageType = messageType;
    track.source = source;
  }
  const kind = kindProvedBy(messageType, track.kind);
  if (kind && claim(state, 'kind', atMs)) track.kind = kind;
}

function mergeFacts(state: TrackState, report: Report, atMs: number): void {
  for (const fact of FACTS) {
    if (fact[0] in report && fact.some((field) => report[field] !== null)) replace(state, fact, report, atMs);
  }
}

/** Replaces a group of attributes, nulls included, unless the track's are newer. */
function replace(state: TrackState, group: Attribute[], report: Report, atMs: number): boolean {
  if (!claim(state, group[0], atMs)) return false;
  const attributes: Partial<Record<Attribute, unknown>> = state.track;
  for (const field of group) attributes[field] = field in report ? report[field] : NOTHING_KNOWN[field];
  return true;
}

function isOutrankedByFinePosition({ times }: TrackState, { messageType }: Report, atMs: number): boolean {
  return (
    messageType === LONG_RANGE_TYPE &&
    Math.abs(atMs - (times.finePosition ?? Infinity)) < FINE_POSITION_LASTS_MS
  );
}

function mergePosition(state: TrackState, report: Report, atMs: number): Fix | undefined {
  const { latitude, longitude } = report;
  if (latitude == null || longitude == null) return undefined;
  const { track, beforeJump } = state;
  const fix = { latitude, longitude, atMs };
  const last = lastFix(state) ?? fix;
  // After a jump, the next report either returns to the old place or confirms the new one.
  const isPlausible = [last, beforeJump].some((from) => from && isReachable(from, fix, track.kind));

  if (replace(state, POSITION, report, atMs)) {
    track.positionAt = report.receivedAt;
    track.positionJump = !isPlausible;
    state.beforeJump = isPlausible ? undefined : (beforeJump ?? last);
  }
  if (report.messageType !== LONG_RANGE_TYPE) claim(state, 'finePosition', atMs);
  return isPlausible ? fix : undefined;
}

function lastFix({ track: { latitude, longitude }, times }: TrackState): Fix | undefined {
  return latitude === null || longitude === null ? undefined : { latitude, longitude, atMs: times.latitude! };
}
