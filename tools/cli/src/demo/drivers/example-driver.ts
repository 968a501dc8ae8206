import { decodeTachograph, toEvents } from '@trimodal/tachograph';
import type { AppClient } from '../app-client';
import { iso } from '../stream';
import { EXAMPLE_END_MS, exampleDepot } from './fleet';
import { download, importSession, TENANT } from './sessions';
import { fillYellowFox } from './yellowfox';

/** Two rounds of downloads, which overlap as real ones do. */
const SESSIONS = {
  '11111111-1111-1111-1111-111111111111': { from: '2026-04-01', to: '2026-05-04' },
  '22222222-2222-2222-2222-222222222222': { from: '2026-04-27', to: iso(EXAMPLE_END_MS) },
};

/** All that the documented example request selects: one driver's April and May 2026, in each source family. */
export async function sendExampleDriver(road: AppClient, databaseUrl: string): Promise<void> {
  const depot = exampleDepot();
  for (const [id, period] of Object.entries(SESSIONS)) {
    const files = [...depot.drivers, ...depot.vehicles].map((one) => download(one, period));
    await importSession(road, files, id);
  }
  const events = toEvents(decodeTachograph(depot.drivers[0].cardFile()), 'TACHOGRAPH_DB');
  await road.post('/api/eventhub/events', { tenantKey: TENANT, events });
  await fillYellowFox(databaseUrl, depot);
}
