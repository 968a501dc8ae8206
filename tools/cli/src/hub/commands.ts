import type { Command } from 'commander';
import { type HubOptions, withFolderOptions, withHubOptions } from '../hub-options';
import type { UpOptions } from './up';

export function addHubCommands(program: Command): void {
  withFolderOptions(program.command('up'))
    .description('run the local hub: the four apps, Kafka, PostgreSQL and S3')
    .option('--detach', 'return once all is ready, and leave it running')
    .option('--demo', 'feed it generated trains, ships and drivers, in a data folder of its own')
    .action(async (options: UpOptions) => {
      const { up } = await import('./up');
      // An installation that was interrupted would keep the process alive.
      process.exit(await up(options));
    });

  withHubOptions(program.command('down'))
    .description('stop the local hub, and keep its data')
    .action(async (options: HubOptions) => {
      const { down } = await import('./down');
      await down(options);
    });

  withHubOptions(program.command('status'))
    .description('show the parts of the local hub, and fail unless all are ready')
    .action(async (options: HubOptions) => {
      const { showStatus } = await import('./show-status');
      await showStatus(options);
    });

  withHubOptions(program.command('serve'))
    .description('run one app against the configured services')
    .argument('<app>', 'its name, or rail, road, sea or views')
    .action(async (app: string, options: HubOptions) => {
      const { serve } = await import('./apps');
      process.exitCode = await serve(app, options);
    });
}
