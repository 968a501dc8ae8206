import type { Command } from 'commander';
import type { DecodeOptions } from './decode';
import { addFeedCommand } from './feed-command';

export function addAisCommands(program: Command): void {
  const ais = program.command('ais').description('decode AIS logs, and feed them to the hub');

  ais
    .command('decode')
    .description('write the messages of NMEA logs as JSON, one a line; needs no running hub')
    .argument('[file...]', 'logs, plain or gzip; "-" or none reads standard input')
    .option('--source <name>', 'the receiver, for lines that name none')
    .option('--rejected <file>', 'write each rejected line there, with its reason, as JSON')
    .addHelpText('after', '\nExample:\n  trimodal ais decode examples/ships.nmea > ships.jsonl')
    .action(async (files: string[], options: DecodeOptions) => {
      const { decodeLogs } = await import('./decode');
      await decodeLogs(files, options);
    });
  addFeedCommand(ais);
}
