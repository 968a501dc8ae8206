import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@trimodal/cli/stack';

/** The variables of a hub that lives in `dataDir` and leaves the usual ports to the developer's own. */
export async function privateHub(dataDir: string): Promise<Record<string, string>> {
  mkdirSync(dataDir, { recursive: true });
  writeFileSync(join(dataDir, 'servers.json'), JSON.stringify({ kafka: { port: await freePort() } }));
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
