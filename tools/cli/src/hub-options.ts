import type { Command } from 'commander';

/** What `loadConfig` needs to find the hub. */
export interface HubOptions {
  config?: string;
  dataDir?: string;
}

/** For every command that talks to a hub. */
export function withHubOptions(command: Command): Command {
  return command
    .option('--config <file>', 'the YAML configuration (default: $TRIMODAL_CONFIG)')
    .option(
      '--data-dir <dir>',
      "the local hub's data folder (default: $TRIMODAL_DATA_DIR, then the usual one)",
    );
}
