import { chmodSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataDir as usualOrNamed } from '@trimodal/config';
import { isRoot } from '../stack/toolchain/folders';

const LARGEST_LOG_BYTES = 10 * 2 ** 20;

/** Generated traffic never mixes with the user's own, whichever folder is named. */
export function demoDir(named?: string): string {
  return join(usualOrNamed(named), 'demo');
}

/** Other users may not look inside. Under root they may pass through, because PostgreSQL is one of them. */
export function createDataDir(dataDir: string): void {
  mkdirSync(dirname(dataDir), { recursive: true });
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  if (isRoot()) chmodSync(dataDir, statSync(dataDir).mode | 0o011);
  for (const name of ['logs', 'staging']) mkdirSync(join(dataDir, name), { recursive: true, mode: 0o700 });
}

/** Readable by its owner alone, and either old or new after a power cut. */
export function writeSecretJson(file: string, value: unknown): void {
  const draft = `${file}.draft`;
  writeFileSync(draft, `${JSON.stringify(value, undefined, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

/** The log for a part that is about to start. One that has grown large is set aside, in place of the last such. */
export function logFile(dataDir: string, name: string): string {
  const log = join(dataDir, 'logs', `${name}.log`);
  const bytes = statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  if (bytes > LARGEST_LOG_BYTES) renameSync(log, `${log}.old`);
  return log;
}
