import { stat, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type RootKey, summarize } from '@trimodal/tachograph';
import { plural } from '@trimodal/ui';
import { firstWarnings } from '@trimodal/ui/driver';
import { startProgress } from '../../progress';
import { systemReason } from '../../system-reason';
import { type KeyOptions, loadRootKeys, readDownload } from '../read-download';
import { type Chapter, driverChapter, vehicleChapter } from './chapters';
import { documentOf, type Report } from './document';
import { readScope, type Scope, type ScopeOptions } from './scope';
import { type Download, subjectsOf } from './subjects';

export interface ReportOptions extends KeyOptions, ScopeOptions {
  output: string;
}

export async function report(paths: string[], options: ReportOptions): Promise<void> {
  const { output } = options;
  const scope = readScope(options);
  await protectDownload(output);
  const { downloads, refusals } = await readAll(paths, await loadRootKeys(options));
  if (downloads.length === 0) throw new Error(refusals.join('; '));
  for (const { name, summary } of downloads) {
    for (const warning of firstWarnings(summary.warnings))
      process.stderr.write(`Warning: ${name}: ${warning}\n`);
  }

  const chapters = chaptersOf(downloads, scope);
  await write(output, documentOf({ ...chapters, downloads, refusals, timeZone: scope.timeZone }));
  if (output !== '-') process.stdout.write(`Wrote ${output}: ${tallyOf(chapters)}\n`);
  // One stray file must not cost the whole report, but a script must learn that it is incomplete.
  for (const refusal of refusals) process.stderr.write(`trimodal: left out: ${refusal}\n`);
  if (refusals.length > 0) process.exitCode = 1;
}

/** `-o *.ddd` is a slip that would destroy an original. */
async function protectDownload(output: string): Promise<void> {
  if (!(await stat(output).catch(() => undefined))?.isFile()) return;
  if (await readDownload(output, []).catch(() => undefined)) {
    throw new Error(`${output} is a tachograph download, and is not overwritten`);
  }
}

async function readAll(
  paths: string[],
  rootKeys: RootKey[],
): Promise<{ downloads: Download[]; refusals: string[] }> {
  const downloads: Download[] = [];
  const refusals: string[] = [];
  const distinct = new Set(paths);
  const progress = startProgress('files', distinct.size);
  for (const path of distinct) {
    await readDownload(path, rootKeys).then(
      (file) =>
        downloads.push({
          name: path === '-' ? 'standard input' : basename(path),
          file,
          summary: summarize(file),
        }),
      (error: Error) => refusals.push(error.message),
    );
    progress.advance();
  }
  progress.stop();
  return { downloads, refusals };
}

type Chapters = Pick<Report, 'drivers' | 'vehicles'>;

function chaptersOf(downloads: Download[], scope: Scope): Chapters {
  const { drivers, vehicles } = subjectsOf(downloads);
  const progress = startProgress('drivers and vehicles', drivers.length + vehicles.length);
  const counted = (chapter: Chapter): Chapter => {
    progress.advance();
    return chapter;
  };
  try {
    return {
      drivers: drivers.map((driver, i) => counted(driverChapter(driver, `driver-${i + 1}`, scope))),
      vehicles: vehicles.map((vehicle, i) => counted(vehicleChapter(vehicle, `vehicle-${i + 1}`, scope))),
    };
  } finally {
    progress.stop();
  }
}

function tallyOf({ drivers, vehicles }: Chapters): string {
  const infringements = drivers.flatMap((driver) => driver.infringements ?? []).length;
  return [
    plural(drivers.length, 'driver'),
    plural(vehicles.length, 'vehicle'),
    plural(infringements, 'infringement'),
  ].join(', ');
}

async function write(output: string, pieces: string[]): Promise<void> {
  if (output === '-') return pieces.forEach((piece) => process.stdout.write(piece));
  await writeFile(output, pieces).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot write ${output}: ${systemReason(error)}`);
  });
}
