import type { Command } from 'commander';

/** What `loadConfig` needs to find the hub. */
export interface HubOptions {
  config?: string;
  dataDir?: string;
}

/** For every command that talks to a hub, which is the demo while only that is running. */
export function withHubOptions(command: Command): Command {
  return withFolderOptions(command).hook('preAction', async () => {
    const { activeDataDir } = await import('./hub/control');
    command.setOptionValue('dataDir', await activeDataDir(command.opts<HubOptions>().dataDir));
  });
}

export function withFolderOptions(command: Command): Command {
  return command
    .option('--config <file>', 'the YAML configuration (default: $TRIMODAL_CONFIG)')
    .option(
      '--data-dir <dir>',
      "the local hub's data folder (default: $TRIMODAL_DATA_DIR, then the usual one)",
    );
}
