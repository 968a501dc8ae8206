import { generateTraffic, type Transmission } from '@trimodal/ais/generate';
import { nmeaRecordValues } from '@trimodal/events';
import type { KafkaClient } from '@trimodal/kafka';
import { HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import { type Period, type Stream, ticksIn } from '../stream';
import { ROUTES } from './routes';

export const SHIPS = 200;
/** In this time every ship has told its name. */
const HEARD_IN_FULL_MS = 6 * MINUTE_MS;
/** Enough for a path on the map, and less than the silence after which a track is lost. */
const PAST_STEP_MS = 15 * MINUTE_MS;
/** The longest that a ship waits between two positions. */
const ROLL_CALL_MS = 30_000;

export function shipStream(kafka: KafkaClient, topic: string): Stream {
  return {
    name: 'ships',
    pastMs: 6 * HOUR_MS,
    everyMs: 2000,
    send(period) {
      const lines = transmissionsIn(period).flatMap((transmission) => transmission.lines);
      const values = nmeaRecordValues(Buffer.from(lines.join('\n')));
      return kafka.send(values.map((value) => ({ topic, key: 'demo', value })));
    },
  };
}

/** In order of time. All but the last minutes are thinned out to one position for each ship now and then. */
export function transmissionsIn({ fromMs, toMs }: Period): Transmission[] {
  const recentMs = Math.max(fromMs, toMs - HEARD_IN_FULL_MS);
  const past = ticksIn({ fromMs, toMs: recentMs - ROLL_CALL_MS }, PAST_STEP_MS).flatMap(rollCall);
  return [...past, ...allHeard({ fromMs: recentMs, toMs })];
}

function rollCall(fromMs: number): Transmission[] {
  const heard = new Set<unknown>();
  return allHeard({ fromMs, toMs: fromMs + ROLL_CALL_MS }).filter(
    ({ message }) => 'latitude' in message && !heard.has(message.mmsi) && heard.add(message.mmsi),
  );
}

function allHeard({ fromMs, toMs }: Period): Transmission[] {
  const heard: Transmission[] = [];
  // With one start for all time, no ship jumps when the demo is started again.
  for (const transmission of generateTraffic({ ships: SHIPS, routes: ROUTES, startMs: 0, fromMs })) {
    if (transmission.atMs >= toMs) break;
    heard.push(transmission);
  }
  return heard;
}
