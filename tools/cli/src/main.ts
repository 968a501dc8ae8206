// Command files import only `commander` and load their work with `import()`, so every command starts fast.
import { Command } from 'commander';
import { addAisCommands } from './ais/commands';
import { addEplCommands } from './epl/commands';
import { addHubCommands } from './hub/commands';
import { addKeyCommands } from './keys/commands';
import { addRailCommands } from './rail/commands';
import { addSettingsCommand } from './settings/commands';
import { systemReason } from './system-reason';
import { addTachoCommands } from './tacho/commands';
import { addTopicCommands } from './topics/commands';

const program = new Command('trimodal').description('An event hub for rail, road and sea.');

addHubCommands(program);
addAisCommands(program);
addTachoCommands(program);
addEplCommands(program);
addTopicCommands(program);
addRailCommands(program);
addKeyCommands(program);
addSettingsCommand(program);

// `trimodal … | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

program.parseAsync().catch((error: NodeJS.ErrnoException) => {
  process.stderr.write(`trimodal: ${error.path ? `${error.path}: ${systemReason(error)}` : error.message}\n`);
  process.exit(1);
});
