import type { DownloadOptions, FleetDriver, FleetVehicle } from '@trimodal/tachograph/generate';
import type { AppClient } from '../app-client';

export const TENANT = 'default';

const SESSIONS = '/api/eventhub/tachograph-file-sessions';

export interface Download {
  name: string;
  bytes: Buffer;
}

/** Named as download tools do: C for a card or M for a unit's memory, the day, and whose it is. */
export function download(of: FleetDriver | FleetVehicle, period: DownloadOptions & { to: string }): Download {
  const day = period.to.slice(0, 10).replaceAll('-', '');
  return 'cardFile' in of
    ? { name: `C_${day}_${of.cardNumber}.ddd`, bytes: of.cardFile(period) }
    : { name: `M_${day}_${of.registration.replaceAll(' ', '')}.ddd`, bytes: of.unitFile(period) };
}

/** Uploads the files as one session, which replaces any with that id, and imports it. */
export async function importSession(road: AppClient, files: Download[], id?: string): Promise<void> {
  const query = `?tenantKey=${TENANT}`;
  const form = new FormData();
  for (const { name, bytes } of files) form.append('files', new Blob([new Uint8Array(bytes)]), name);

  if (id) await road.deleteIfThere(`${SESSIONS}/${id}${query}`);
  await road.post(`${SESSIONS}${query}&import=true${id ? `&sessionId=${id}` : ''}`, form);
}
