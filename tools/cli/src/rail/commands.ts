import { type Command, Option } from 'commander';
import { withHubOptions } from '../hub-options';
import type { SendOptions } from './send';
import type { StatusOptions } from './status';

const COLUMNS = `
The file has a header row with these columns, in any order:
  trainNumber, eventType (ARRIVAL or DEPARTURE), stationCode, actualTime
and may have:
  stationName, scheduledTime, platform, messageId`;

export function addRailCommands(program: Command): void {
  const rail = program.command('rail').description('call the SOAP gateway');
  const command = (name: string): Command =>
    withHubOptions(rail.command(name)).option('--url <url>', "the gateway's address (default: the hub's)");

  command('send')
    .description('send a CSV file of arrivals and departures')
    .argument('<file>', 'such as examples/trains.csv, or - for standard input')
    .option('--time-zone <zone>', "of times that name none, such as Europe/Berlin (default: the gateway's)")
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']))
    .option('--encoding <name>', 'such as windows-1252 or utf-16', 'utf-8')
    .option('--json', "print each row's confirmation as a line of JSON")
    .addHelpText('after', COLUMNS)
    .action(async (file: string, options: SendOptions) => (await import('./send')).send(file, options));

  command('status')
    .description('show where a train is')
    .argument('<train>', 'its number, such as "IC 101"')
    .option('--json', 'print the status as JSON')
    .action(async (train: string, options: StatusOptions) =>
      (await import('./status')).status(train, options),
    );
}
