import type { Command } from 'commander';
import { commandInWords } from '../../contract/fragment-wording.ts';
import { checkLines } from '../cards.ts';
import { anyIdArgument, reportingCommand, run, withListedFolders } from '../run.ts';
import { plain, warn } from '../terminal.ts';

export function checkCommand(program: Command): void {
  reportingCommand(program, 'check', 'print a card as a prompt for your own agent')
    .argument('<id>', 'the fragment or tidy item', anyIdArgument)
    .option('--yes', 'send it to the command in the settings, and keep the answer on the card')
    .action((id: number | string, { yes = false }: { yes?: boolean }, command: Command) =>
      run(command, async (given, work) => {
        const { previewCheck, runCheck } = await import('../../actions/check/check.ts');
        const context = withListedFolders(given, command);
        const preview = await previewCheck(context, { id }, work);
        // Beside the output, so that the prompt alone can be piped.
        if (preview.command)
          warn(
            `${yes ? 'Sending this card to' : 'With --yes, this goes to'}: ${commandInWords(preview.command)}`,
          );
        if (!yes)
          return { json: { id, ...preview }, text: () => preview.prompt.split('\n').map(plain).join('\n') };
        const check = await runCheck(context, { id, prompt: preview.prompt, command: preview.command }, work);
        return {
          json: { id, ...preview, left: preview.left - 1, check },
          text: () => checkLines(check).join('\n'),
        };
      }),
    );
}
