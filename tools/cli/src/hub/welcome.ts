import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { dataDir } from '@trimodal/config';
import type { HubOptions } from '../hub-options';
import { PACKAGE_DIR } from '../stack/toolchain/folders';
import { findOnPath } from '../stack/toolchain/processes';
import { demoDir } from './data-folder';
import { columns, type PartStatus } from './status';

const BIN = 'bin/trimodal.js';

export interface Welcome {
  parts: PartStatus[];
  roadUrl: string;
  /** As the user gave them. */
  options: HubOptions & { demo?: boolean };
  detached: boolean;
}

function commandLine(words: string[]): string {
  const quote = (word: string): string =>
    /^[\w./@=:+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return words.map(quote).join(' ');
}

/** A file of this package, by a relative path if it lies below the working folder. */
function packageFile(path: string): string {
  const file = join(PACKAGE_DIR, path);
  const nearby = relative(process.cwd(), file);
  return nearby.startsWith('..') ? file : nearby;
}

/** Only where npm started us is `npx` sure to find this package, and not to look for it in the registry. */
function program(): string[] {
  if (process.env.npm_command) return ['npx', 'trimodal'];
  const onPath = findOnPath('trimodal');
  return [onPath && realpathSync(onPath) === join(PACKAGE_DIR, BIN) ? 'trimodal' : packageFile(BIN)];
}

/** What lets a command find this hub from another terminal, which may not have this one's variables. */
function hubFlags({ config = process.env.TRIMODAL_CONFIG, dataDir: named }: HubOptions): string[] {
  const usualDir = dataDir('');
  return [
    ...(config ? ['--config', config] : []),
    ...(dataDir(named) === usualDir ? [] : ['--data-dir', dataDir(named)]),
  ];
}

/** What `up` prints once all is ready. */
export function formatWelcome({ parts, roadUrl, options, detached }: Welcome): string {
  const trimodal = (...args: string[]): string => commandLine([...program(), ...args, ...hubFlags(options)]);
  const upload = `${roadUrl}/api/eventhub/tachograph-file-sessions?tenantKey=default&import=true`;
  const toTry = [
    ['rail', trimodal('rail', 'send', packageFile('examples/trains.csv'))],
    ['road', commandLine(['curl', '-F', `files=@${packageFile('examples/driver-card.ddd')}`, upload])],
    ['sea', trimodal('ais', 'feed', packageFile('examples/ships.nmea'))],
  ];
  const dir = options.demo ? demoDir(options.dataDir) : dataDir(options.dataDir);
  return [
    `Trimodal is running${options.demo ? ' on generated traffic' : ''}. Each app has a page at its address, and its API at /docs.`,
    columns(parts.map(({ name, address }) => [name, address])),
    detached ? 'Try:' : 'Try, in another terminal:',
    columns(toTry),
    `Data, logs and passwords are in ${dir}\nTo stop: ${detached ? trimodal('down') : 'Ctrl-C'}`,
  ].join('\n\n');
}
