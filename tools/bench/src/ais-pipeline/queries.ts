import assert from 'node:assert/strict';
import { DAY_MS } from '@trimodal/processing/time';
import { type Benchmark, median } from '../harness';
import { BUSY_SHIPS, fillFleet, FIRST_DAY_MS, FIRST_MMSI } from './fleet';
import { withBench } from './handler';

const TRACKS = 200_000;
const MESSAGES = 10_000_000;

interface Answer {
  items?: unknown[];
  features?: unknown[];
  properties?: { times: unknown[] };
}

const FIFTH_DAY = new Date(FIRST_DAY_MS + 4 * DAY_MS).toISOString();

/** Each round asks for another ship, name or place. */
function queries(round: number, tracks: number): Record<string, string> {
  const quiet = FIRST_MMSI + BUSY_SHIPS + round;
  const busy = (turn: number): number => FIRST_MMSI + ((4 * round + turn) % BUSY_SHIPS);
  return {
    'one track': `/${quiet}`,
    'a page of tracks': `?cursor=${FIRST_MMSI + Math.floor(tracks / 2) + round}`,
    'by name': `?name=vessel ${Math.floor(tracks / 2) + round}`,
    'a small area': `?bbox=${round},50,${round + 10},60`,
    'across the antimeridian': `?bbox=175,${-round - 10},-175,${-round}`,
    'a tenth of the fleet, as GeoJSON': `?format=geojson&bbox=${round},-90,${round + 36},90`,
    "a quiet ship's messages": `/${quiet}/messages`,
    "a busy ship's newest messages": `/${busy(0)}/messages?order=desc&limit=100`,
    "a page of a busy ship's messages": `/${busy(1)}/messages?since=${FIFTH_DAY}`,
    "a busy ship's path": `/${busy(2)}/path`,
  };
}

export const benchmark: Benchmark = ({ scale, rounds }) =>
  withBench(async (bench) => {
    const [tracks, messages] = [TRACKS, MESSAGES].map((size) => Math.round(size * scale));
    const app = await bench.box.start('ais-track-handler');
    await fillFleet(bench, tracks, messages);

    const runs: { name: string; items: number; ms: number }[] = [];
    for (let round = 0; round <= rounds; round++) {
      for (const [name, path] of Object.entries(queries(round, tracks))) {
        const startMs = performance.now();
        const response = await app.fetch(`/api/ais/tracks${path}`);
        const text = await response.text();
        const ms = performance.now() - startMs;
        assert(response.ok, text);
        const { items, features, properties } = JSON.parse(text) as Answer;
        const count = (items ?? features ?? properties?.times)?.length ?? 1;
        assert(count > 0, `${path} found nothing`);
        if (round > 0) runs.push({ name, items: count, ms });
      }
    }
    console.log(
      `\nTrack queries over HTTP: ${tracks.toLocaleString('en')} tracks, ${messages.toLocaleString('en')} messages`,
    );
    const rows = [...Map.groupBy(runs, ({ name }) => name)].map(([name, own]) => [
      name,
      { items: median(own.map(({ items }) => items)), ms: Math.round(median(own.map(({ ms }) => ms))) },
    ]);
    console.table(Object.fromEntries(rows));
    await app.stop();
  });
