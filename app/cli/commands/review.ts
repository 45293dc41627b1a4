import { Option, type Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { dismissalSchema, type Dismissal } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { anyIdArgument, idArgument, reportingCommand, run, withListedFolders, type Report } from '../run.ts';
import { plain } from '../terminal.ts';
import { writeLink } from './link.ts';

export async function promoteReport(
  context: Context,
  { id, remark }: Input<'promote'>,
  work: Work,
): Promise<Report> {
  const { promote } = await import('../../actions/review/verdicts.ts');
  const { writeNext, ...json } = promote(context, { id, remark });
  if (!writeNext) {
    return {
      json,
      text: () => `Promoted ${id}. \`lull link ${id}\` shows what Lull could write in your notes.`,
    };
  }
  const link = await writeLink(context, id, { yes: true }, work);
  return { json: { ...json, link: link.json }, text: () => `Promoted ${id}. ${link.text()}` };
}

export function promoteCommand(program: Command): void {
  reportingCommand(program, 'promote', 'keep a fragment')
    .argument('<id>', 'the fragment', idArgument)
    .option('--remark <text>', 'a thought of your own to keep with it')
    .action((id: number, { remark }: { remark?: string }, command: Command) =>
      run(command, (context, work) => promoteReport(context, { id, remark }, work)),
    );
}

export function dismissCommand(program: Command): void {
  reportingCommand(program, 'dismiss', 'let a fragment or a tidy item go')
    .argument('<id>', 'the fragment or item', anyIdArgument)
    .addOption(new Option('--why <reason>', 'teach the ranking').choices(dismissalSchema.options))
    .action((id: number | string, { why }: { why?: Dismissal }, command: Command) =>
      run(command, async (context, work) => {
        if (typeof id === 'string') {
          const { dismissById } = await import('../../actions/tidy/apply.ts');
          await dismissById(withListedFolders(context, command), id, work);
          return {
            json: { id, verdict: 'dismissed', dismissedAs: null },
            text: () => `Dismissed ${id}. It stays away until its text changes.`,
          };
        }
        const { dismiss } = await import('../../actions/review/verdicts.ts');
        return { json: dismiss(context, { id, why }), text: () => `Dismissed ${id}.` };
      }),
    );
}

export function undoCommand(program: Command): void {
  reportingCommand(program, 'undo', 'take back the last verdict or write, made here or in the app')
    .argument('[id]', 'take back the last one on this fragment or tidy item', anyIdArgument)
    .action((id: number | string | undefined, _, command: Command) =>
      run(command, async (context, work) => {
        const { undo } = await import('../../actions/review/undo.ts');
        const undone = await undo(context, { id }, work);
        return { json: undone, text: () => plain(undone.message) };
      }),
    );
}
