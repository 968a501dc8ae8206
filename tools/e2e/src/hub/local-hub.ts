import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@trimodal/cli/stack';
import type { AppSection } from '@trimodal/config';
import { askJson } from '../kit/http';

export type HubVariables = Record<string, string>;

/** The variables of a hub that lives in `dataDir` and leaves the usual ports to the developer's own. */
export async function privateHub(dataDir: string): Promise<HubVariables> {
  for (const dir of [dataDir, join(dataDir, 'demo')]) {
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, 'servers.json'), JSON.stringify({ kafka: { port: await freePort() } }));
  }
  return {
    TRIMODAL_DATA_DIR: dataDir,
    TRIMODAL_RAIL_PORT: String(await freePort()),
    TRIMODAL_ROAD_PORT: String(await freePort()),
    TRIMODAL_SEA_PORT: String(await freePort()),
    TRIMODAL_VIEWS_PORT: String(await freePort()),
  };
}

/** The commands that `up` suggests, by mode of transport. */
export function suggestedCommands(welcome: string): Record<string, string> {
  const rows = [...welcome.matchAll(/^ {2}(rail|road|sea) +(.+)$/gm)];
  return Object.fromEntries(rows.map(([, mode, command]) => [mode, command]));
}

/** GETs from one of the hub's apps, or POSTs where there is a body. */
export function askHub<Answer>(
  hub: HubVariables,
  section: AppSection,
  path: string,
  body?: string,
): Promise<Answer> {
  const url = `http://127.0.0.1:${hub[`TRIMODAL_${section.toUpperCase()}_PORT`]}${path}`;
  return askJson(url, body);
}
