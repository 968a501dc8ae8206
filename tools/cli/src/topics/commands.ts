import type { Command } from 'commander';
import { withHubOptions } from '../hub-options';
import type { TailOptions } from './tail';

export function addTopicCommands(program: Command): void {
  withHubOptions(program.command('tail'))
    .description("print a topic's record values, one a line")
    .argument('<topic>', 'such as train.events or AISMESSAGE_TOPIC')
    .option('--from-beginning', 'start at the oldest record, not at the next new one')
    .option('--exit', "stop at the topic's end")
    .action(async (topic: string, options: TailOptions) => (await import('./tail')).tail(topic, options));
}
