import type { Command } from 'commander';
import { withHubOptions } from '../hub-options';
import type { FeedOptions } from './feed';

const EXAMPLES = `
Examples:
  trimodal ais feed harbour.nmea.gz
  trimodal ais feed --source pier tcp://192.168.1.20:10110
  trimodal ais feed udp://0.0.0.0:10110`;

export function addFeedCommand(ais: Command): void {
  withHubOptions(ais.command('feed'))
    .description('send NMEA logs or a live receiver to the hub')
    .argument(
      '[input...]',
      'logs, plain or gzip; "-" or none for standard input; or one tcp://HOST:PORT to connect to, or udp://HOST:PORT to listen on',
    )
    .option('--source <name>', "the receiver, for lines that name none (default: the first input's name)")
    .addHelpText('after', EXAMPLES)
    .action(async (inputs: string[], options: FeedOptions) => (await import('./feed')).feed(inputs, options));
}
