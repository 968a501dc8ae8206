/* eslint-disable @typescript-eslint/no-explicit-any */
import { AisDecoder } from '../decoder';
import { generateTraffic, type TrafficOptions } from './traffic';

const NOON = Date.UTC(2026, 4, 4, 12);

function during(seconds: number, options: Omit<TrafficOptions, 'startMs'>) {
  const lines = [];
  for (const transmission of generateTraffic({ startMs: NOON, ...options })) {
    if (transmission.atMs >= NOON + seconds * 1000) break;
    lines.push(...transmission.lines);
  }
  return lines.join('\n');
}

function decoded(seconds: number, options: Omit<TrafficOptions, 'startMs'>): any[] {
  const { messages, rejections } = new AisDecoder().decode({ value: during(seconds, options) });
  expect(rejections).toEqual([]);
  return messages;
}

describe('generated traffic', () => {
  it('is the same for the same seed, and differs for another', () => {
    expect(during(60, { ships: 5, seed: 7 })).toBe(during(60, { ships: 5, seed: 7 }));
    expect(during(60, { ships: 5, seed: 7 })).not.toBe(during(60, { ships: 5, seed: 8 }));
  });

  it('names and places every ship within a minute, in order of time', () => {
    const messages = decoded(60, { ships: 50, source: 'demo' });
    const shipsWith = (field: string) => new Set(messages.filter((m) => m[field]).map((m) => m.mmsi)).size;

    expect(['shipName', 'callSign', 'latitude'].map(shipsWith)).toEqual([50, 50, 50]);
    expect(new Set(messages.map((m) => m.messageType))).toEqual(new Set([1, 5, 18, 24]));
    expect(messages.map((m) => m.receivedAt)).toEqual(messages.map((m) => m.receivedAt).sort());
    expect(messages[0].source).toBe('demo');
  });

  it('moves a ship at the speed and on the course that it reports, across the antimeridian and back', () => {
    const routes = [
      {
        waypoints: [
          [179.98, 0],
          [-179.98, 0],
        ] as const,
        halfWidthMiles: 0,
      },
    ];
    const reports = decoded(3600, { ships: 1, routes }).filter((m) => m.messageType === 1);

    expect(new Set(reports.map((m) => `${m.courseOverGround} ${Math.sign(m.longitude)}`)).size).toBe(4);
    for (const [index, now] of reports.slice(1).entries()) {
      const before = reports[index];
      if (before.courseOverGround !== now.courseOverGround) continue;
      const milesEast = 60 * (((now.longitude - before.longitude + 540) % 360) - 180);
      expect(milesEast * 360).toBeCloseTo(now.speedOverGround * (now.courseOverGround === 90 ? 1 : -1), 0);
    }
  });

  it('leaves out the tag block when asked for no times', () => {
    expect(during(60, { ships: 3, timed: false })).not.toContain('\\');
  });
});
