import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { askCommand } from './commands/ask.ts';
import { checkCommand } from './commands/check.ts';
import { doctorCommand } from './commands/doctor.ts';
import { dreamCommand, embedCommand, rehearseCommand } from './commands/dream.ts';
import { graphCommand } from './commands/graph.ts';
import { exportCommand, forgetCommand, tasteCommand } from './commands/journal.ts';
import { linkCommand } from './commands/link.ts';
import { logCommand } from './commands/log.ts';
import { mcpCommand } from './commands/mcp.ts';
import { modelCommand } from './commands/model.ts';
import { neverCommand } from './commands/never.ts';
import { dismissCommand, promoteCommand, undoCommand } from './commands/review.ts';
import { diaryCommand, sleepCommand } from './commands/sleep.ts';
import { sleepOnCommand } from './commands/sleep-on.ts';
import { applyCommand, tidyCommand, twinsCommand } from './commands/tidy.ts';
import { watchCommand } from './commands/watch.ts';

/** In the order of `--help`. Each loads its heavy parts only when it runs, so that every other starts quickly. */
const commands = [
  dreamCommand,
  logCommand,
  askCommand,
  sleepOnCommand,
  promoteCommand,
  dismissCommand,
  linkCommand,
  checkCommand,
  tidyCommand,
  applyCommand,
  neverCommand,
  undoCommand,
  graphCommand,
  rehearseCommand,
  embedCommand,
  twinsCommand,
  tasteCommand,
  exportCommand,
  forgetCommand,
  sleepCommand,
  diaryCommand,
  modelCommand,
  mcpCommand,
  watchCommand,
  doctorCommand,
];

export const program = new Command('lull')
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({
    outputError: (message, write) =>
      write(
        `lull: ${message
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' ')}\n`,
      ),
  });

for (const add of commands) add(program);
