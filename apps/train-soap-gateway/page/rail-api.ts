import { fetchJson } from '@trimodal/ui/page';
import type { Station, StationPage } from '../src/board/pages';

export const LIVE = { refreshMs: 2000 };

/** All of them, by name. */
export async function loadStations(signal: AbortSignal): Promise<Station[]> {
  const stations: Station[] = [];
  for (let cursor: string | undefined = ''; cursor !== undefined;) {
    const page: StationPage = await fetchJson(
      `/api/stations?${new URLSearchParams({ cursor, limit: '1000' })}`,
      { signal },
    );
    stations.push(...page.items);
    cursor = page.next;
  }
  const byName = new Intl.Collator();
  return stations.sort((a, b) => byName.compare(nameOf(a), nameOf(b)));
}

export function nameOf({ stationName, stationCode }: Pick<Station, 'stationName' | 'stationCode'>): string {
  return stationName ?? stationCode;
}
