import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../kit/programs';

/** The first commands under a heading of the operator's page, as a script in which `trimodal` is our build. */
export function commandsUnder(heading: string): string {
  const [, section] = readFileSync(join(ROOT, 'docs', 'operations.md'), 'utf8').split(`# ${heading}\n`);
  const command = `trimodal() { '${process.execPath}' '${join(ROOT, 'dist', 'cli', 'main.js')}' "$@"; }`;
  return `${command}\n${/```sh\n(.+?)```/s.exec(section)![1]}`;
}
