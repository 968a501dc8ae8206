import type { Infringement } from '@trimodal/plans';
import { type Resource, useLoad } from '@trimodal/ui/page';
import { useState } from 'preact/hooks';
import type { Driver } from '../../src/fleet/responses';
import { type Fleet, inBatches, loadCompliance } from '../hub';
import { type MonthView, periodOf } from '../view';

/** By driver, for those checked so far. Null for one with no activity in the month. */
export type Verdicts = Map<string, Infringement[] | null>;
export type VerdictCache = Map<string, Verdicts>;

export interface FleetMonth {
  view: MonthView;
  fleet: Fleet;
  verdicts: Verdicts;
}

export function isChecked({ fleet, verdicts }: FleetMonth): boolean {
  return verdicts.size === fleet.drivers.length;
}

/** Checks the month of every driver. */
export function useVerdicts(
  view: MonthView,
  fleet: Fleet,
  cache: VerdictCache,
): { verdicts: Verdicts; loading: Resource<unknown> } {
  const { drivers } = fleet;
  const [, setChecked] = useState({});
  const id = `${view.month} ${view.zone}`;
  if (!cache.has(id)) cache.set(id, restingDrivers(view, drivers));

  const loading = useLoad(`${id} ${fleet.loadedAtMs}`, async (signal) => {
    const unchecked = drivers.filter(({ driverKey }) => !cache.get(id)!.has(driverKey));
    for (const batch of inBatches(unchecked)) {
      const results = await loadCompliance(view, batch, signal);
      const verdicts = new Map(cache.get(id));
      for (const { driverKey } of batch)
        verdicts.set(driverKey, results.get(driverKey)?.infringements ?? null);
      cache.set(id, verdicts);
      setChecked({});
    }
    return true;
  });
  return { verdicts: cache.get(id)!, loading };
}

/** Those whose records end before the month need no request. */
function restingDrivers(view: MonthView, drivers: readonly Driver[]): Verdicts {
  const { startMs } = periodOf(view);
  const resting = drivers.filter(
    ({ lastActivityAt }) => !lastActivityAt || Date.parse(lastActivityAt) <= startMs,
  );
  return new Map(resting.map(({ driverKey }) => [driverKey, null]));
}
