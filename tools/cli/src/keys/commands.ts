import { type Command, Option } from 'commander';
import type { KeyOptions } from './create';

export function addKeyCommands(program: Command): void {
  program
    .command('keys')
    .description('API keys')
    .command('create')
    .description('make an API key, and print it with the entry for the configuration')
    .argument('[name]', 'who will hold it', 'client')
    .addOption(
      new Option('--scope <scope>', 'a write key may also read').choices(['read', 'write']).default('read'),
    )
    .option('--tenant <tenantKey...>', 'the road tenants that it reaches; "*" is all of them', ['default'])
    .action(async (name: string, options: KeyOptions) => (await import('./create')).createKey(name, options));
}
