import { fetchPages } from '@trimodal/ui/page';
import type { Station, StationPage } from '../src/board/pages';

export const LIVE = { refreshMs: 2000 };

/** All of them, by name. */
export async function loadStations(signal: AbortSignal): Promise<Station[]> {
  const pages = await fetchPages<StationPage>('/api/stations', { limit: '1000' }, signal);
  const byName = new Intl.Collator();
  return pages.flatMap(({ items }) => items).sort((a, b) => byName.compare(nameOf(a), nameOf(b)));
}

export function nameOf({ stationName, stationCode }: Pick<Station, 'stationName' | 'stationCode'>): string {
  return stationName ?? stationCode;
}
