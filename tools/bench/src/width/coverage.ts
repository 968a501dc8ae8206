import assert from 'node:assert/strict';
import { operations } from '@trimodal/testing/contracts';

/** `ais-queries` times these, on a larger hub. */
const TIMED_ELSEWHERE = [
  'GET /api/ais/tracks/{mmsi}',
  'GET /api/ais/tracks/{mmsi}/messages',
  'GET /api/ais/tracks/{mmsi}/path',
];

/** Road routes go without the beginning that they all share. */
function routeName({ method, path }: { method: string; path: string }): string {
  return `${method} ${path.replace('/api/eventhub', '')}`;
}

/** Fails if the OpenAPI documents have a route that nothing times. */
export function requireAllRoutes(probeNames: string[]): void {
  const timed = new Set([...probeNames.map((name) => name.split(',')[0]), ...TIMED_ELSEWHERE]);
  const untimed = operations()
    .map(routeName)
    .filter((route) => !timed.has(route));
  assert.ok(untimed.length === 0, `No benchmark times ${untimed.join(', ')}`);
}
