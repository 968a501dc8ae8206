import type { Command } from 'commander';
import type { RunOptions } from './run';

const EXAMPLE = `
Each line of standard input is one event: {"type":"E","event":{"id":1}}
The types that the hub gives its modules, such as RuntimeEvent, need no declaration.

Example:
  trimodal epl run examples/plans/long-drives.epl --statement longDrives < examples/plans/timeline.jsonl`;

export function addEplCommands(program: Command): void {
  program
    .command('epl')
    .description('try out EPL modules')
    .command('run')
    .description("send events to EPL, and print one statement's rows as JSON lines; needs no running hub")
    .argument('<file...>', '.epl files; each may read the types of those before it')
    .requiredOption('--statement <name>', 'the @name of the statement')
    .addHelpText('after', EXAMPLE)
    .action(async (files: string[], options: RunOptions) => {
      const { runEpl } = await import('./run');
      await runEpl(files, options);
    });
}
