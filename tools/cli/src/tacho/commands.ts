import type { Command } from 'commander';
import type { KeyOptions } from './read-download';

export function addTachoCommands(program: Command): void {
  const tacho = program.command('tacho').description('tachograph downloads (.ddd); no hub is needed');

  tacho
    .command('decode')
    .description('print all that the download of a driver card or a vehicle unit holds, as JSON')
    .argument('[file]', 'the download; "-" is standard input', '-')
    .option('--root-keys <dir>', 'a folder of European root keys; without it, signatures are unchecked')
    .action(async (file: string, options: KeyOptions) => (await import('./decode')).decode(file, options));
}
