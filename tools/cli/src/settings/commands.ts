import type { Command } from 'commander';

export function addSettingsCommand(program: Command): void {
  program
    .command('settings')
    .description('List every setting with its variable and default, as Markdown')
    .action(async () => (await import('./print')).printSettings());
}
