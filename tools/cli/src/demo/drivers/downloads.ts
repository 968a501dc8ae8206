import { DAY_MS, HOUR_MS, MINUTE_MS } from '@trimodal/processing/time';
import type { FleetDriver, FleetVehicle } from '@trimodal/tachograph/generate';
import type { AppClient } from '../app-client';
import { iso, type Period, type Stream, ticksIn } from '../stream';
import { FOUNDED_MS, workingFleet } from './fleet';
import { type Download, download, importSession } from './sessions';

// The law allows 28 days for a card and 90 for a vehicle. This haulier takes them in turn and a little too
// slowly, so on any day some are overdue, some are nearly due and most are fine.
const CARD_ROUND_MS = 36 * DAY_MS;
const UNIT_ROUND_MS = 108 * DAY_MS;
/** How far a file reaches back into the one before. */
const OVERLAP_MS = 7 * DAY_MS;
const OFFICE_HOUR_MS = 4 * HOUR_MS;

export function downloadStream(road: AppClient): Stream {
  return {
    name: 'downloads',
    pastMs: UNIT_ROUND_MS,
    everyMs: 10 * MINUTE_MS,
    async send(period) {
      const files = downloadsIn(period);
      if (files.length > 0) await importSession(road, files);
    },
  };
}

export function downloadsIn(period: Period): Download[] {
  const { drivers, vehicles } = workingFleet(period.toMs);
  return [...inTurn(drivers, CARD_ROUND_MS, period), ...inTurn(vehicles, UNIT_ROUND_MS, period)];
}

function inTurn(all: (FleetDriver | FleetVehicle)[], roundMs: number, period: Period): Download[] {
  return all.flatMap((one, index) =>
    ticksIn(period, roundMs, (index * roundMs) / all.length + OFFICE_HOUR_MS)
      .map((toMs) => ({ fromMs: Math.max(toMs - roundMs - OVERLAP_MS, FOUNDED_MS), toMs }))
      .filter(({ fromMs, toMs }) => fromMs < toMs)
      .map(({ fromMs, toMs }) => download(one, { from: iso(fromMs), to: iso(toMs) })),
  );
}
