import { encodeMessage, type MessageDraft } from './encode';
import { DEFAULT_ROUTES, type Route } from './route';
import { MAX_SHIPS, type Random, Ship } from './ship';

export interface TrafficOptions {
  ships: number;
  /** When the traffic starts. It is rounded down to a second. */
  startMs: number;
  /** Joins the traffic at this later time, with every ship where it has got to by then. */
  fromMs?: number;
  seed?: number;
  routes?: readonly Route[];
  /** Put each message's time in a tag block. The default is true. */
  timed?: boolean;
  /** A station to name in the tag block. */
  source?: string;
}

export interface Transmission {
  atMs: number;
  message: MessageDraft;
  lines: string[];
}

const SECONDS_BETWEEN_STATIC_REPORTS = 360;

/** Every ship gives its position in the first 30 seconds, and its name in the first 60. */
const SECONDS_TO_FIRST_STATIC_REPORT = 60;

/**
 * Endless traffic in order of time, the same for the same options. Four ships in five are class A (types 1 and 5)
 * and the others class B (18, 24A and 24B); together they send about 0.09 messages a second for each ship.
 */
export function* generateTraffic(options: TrafficOptions): Generator<Transmission, never> {
  const { ships: count, seed = 1, routes = DEFAULT_ROUTES, timed = true, source } = options;
  if (!(count >= 1 && count <= MAX_SHIPS)) throw new RangeError(`Traffic needs 1 to ${MAX_SHIPS} ships`);
  const random = seededRandom(seed);
  const pick = (choices: number): number => Math.floor(random() * choices);
  const fleet = Array.from({ length: count }, (_, index) => {
    const ship = new Ship(index, routes[pick(routes.length)], random);
    return {
      ship,
      positionPhase: pick(ship.secondsBetweenPositions),
      staticPhase: pick(SECONDS_TO_FIRST_STATIC_REPORT),
    };
  });

  let sequenceId = 0;
  const startSecond = Math.floor(options.startMs / 1000);
  for (let elapsed = Math.floor((options.fromMs ?? options.startMs) / 1000) - startSecond; ; elapsed++) {
    const atMs = (startSecond + elapsed) * 1000;
    const time = new Date(atMs);
    const receivedAt = timed ? time.toISOString() : undefined;
    for (const { ship, positionPhase, staticPhase } of fleet) {
      const due = elapsed % SECONDS_BETWEEN_STATIC_REPORTS === staticPhase ? ship.staticReports(elapsed) : [];
      if (elapsed % ship.secondsBetweenPositions === positionPhase) {
        due.unshift(ship.positionReport(elapsed, time.getUTCSeconds()));
      }
      for (const report of due) {
        const message = Object.assign(report, { receivedAt, source, channel: pick(2) === 0 ? 'A' : 'B' });
        const lines = encodeMessage(message, { sequenceId });
        if (lines.length > 1) sequenceId = (sequenceId + 1) % 10;
        yield { atMs, message, lines };
      }
    }
  }
}

/** A Weyl sequence, scrambled by MurmurHash3's finaliser. */
function seededRandom(seed: number): Random {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
