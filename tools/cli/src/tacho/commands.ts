import type { Command } from 'commander';
import type { KeyOptions } from './read-download';
import type { ReportOptions } from './report/report';

const ROOT_KEYS = [
  '--root-keys <dir>',
  'a folder of European root keys; without it, signatures are unchecked',
] as const;

export function addTachoCommands(program: Command): void {
  const tacho = program.command('tacho').description('tachograph downloads (.ddd); no hub is needed');

  tacho
    .command('decode')
    .description('print all that the download of a driver card or a vehicle unit holds, as JSON')
    .argument('[file]', 'the download; "-" is standard input', '-')
    .option(...ROOT_KEYS)
    .action(async (file: string, options: KeyOptions) => (await import('./decode')).decode(file, options));

  tacho
    .command('report')
    .description('write activities, rests and infringements as one self-contained, printable page')
    .argument('<file...>', 'downloads of driver cards and vehicle units; "-" is standard input')
    .option('-o, --output <file>', 'the page to write; "-" is standard output', 'report.html')
    .option('--from <date>', 'the first day, such as 2026-05-01 (default: the first recorded)')
    .option('--to <date>', 'the last day, itself included (default: the last recorded)')
    .option(
      '--time-zone <zone>',
      "of days, times and night work, such as Europe/Vienna (default: this machine's)",
    )
    .option(...ROOT_KEYS)
    .action(async (files: string[], options: ReportOptions) =>
      (await import('./report/report')).report(files, options),
    );
}
