import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Transmission } from '@trimodal/ais/generate';
import type { AisTrackRecord } from '@trimodal/events';
import { percentile } from '../harness';
import { type Bench, drained, inputRecords, watch } from './handler';

export const STEADY_PER_SECOND = 2000;
const TICK_MS = 10;
const PER_TICK = (STEADY_PER_SECOND * TICK_MS) / 1000;

/** From Kafka's append of a line to its append of the track, both by the broker's clock. */
export async function steadyLatency(
  bench: Bench,
  transmissions: Transmission[],
): Promise<Record<string, number>> {
  const { box } = bench;
  // A line without a time of its own is received when it is appended.
  const untimed = transmissions.map((sent) => ({
    ...sent,
    lines: sent.lines.map((line) => line.slice(line.indexOf('!'))),
  }));
  const ticks = Array.from({ length: Math.ceil(untimed.length / PER_TICK) }, (_, tick) =>
    inputRecords(box, untimed.slice(tick * PER_TICK, (tick + 1) * PER_TICK)),
  );
  const readOutput = await watch(box, box.config.topics.aisMessages.name);

  const startMs = performance.now();
  const sends: Promise<void>[] = [];
  for (const [tick, records] of ticks.entries()) {
    const earlyMs = startMs + tick * TICK_MS - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    sends.push(box.kafka.send(records));
  }
  await Promise.all(sends);
  await drained(bench);

  const latencies: number[] = [];
  await readOutput(({ value, appendedAtMs }) => {
    const { track } = JSON.parse(String(value)) as Partial<AisTrackRecord>;
    if (track) latencies.push(appendedAtMs - Date.parse(track.lastSeen));
  });
  assert.equal(latencies.length, transmissions.length);
  return Object.fromEntries(
    [50, 99, 100].map((percent) => [`p${percent} ms`, percentile(latencies, percent)]),
  );
}
