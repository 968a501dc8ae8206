import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Root's hub lies outside its home, because PostgreSQL then runs as another user, who must reach it. */
export function dataDir(named = process.env.TRIMODAL_DATA_DIR): string {
  if (named) return resolve(named);
  return process.getuid?.() === 0 ? '/var/lib/trimodal' : join(homedir(), '.local', 'share', 'trimodal');
}

/** The ports and passwords of the local hub, as settings. */
export function hubFile(dir: string): string {
  return join(dir, 'hub.json');
}
