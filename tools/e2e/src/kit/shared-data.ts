import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs';

const SHARED_DATA = join(ROOT, '..', 'shared', 'data');

/** The path of a real sample, such as `sea/conformance.nmea`. The samples are other people's, and lie outside the repository. */
export function sharedData(path: string): string {
  return join(SHARED_DATA, path);
}

/** A suite that reads real samples. Where there are none, its body does not run and it shows as skipped. */
export function describeWithSharedData(name: string, suite: () => void): void {
  if (existsSync(SHARED_DATA)) return describe(name, suite);
  process.stderr.write(`Skipped "${name}": there is no ../shared/data\n`);
  it.skip(`${name} (needs ../shared/data)`, () => undefined);
}
