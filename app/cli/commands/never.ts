import { Option, type Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import type { NeverEntry } from '../../contract/calls/review.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { findTyped } from '../../notes/files/paths.ts';
import { reportingCommand, run, withAdHocFolders, type Report } from '../run.ts';
import { dim, plain } from '../terminal.ts';

interface NeverOptions {
  readonly folder?: boolean;
  readonly list?: boolean;
  readonly remove?: boolean;
}

const nameOf = ({ scope, path }: NeverEntry): string => plain(`the ${scope} ${path}`);

async function never(
  context: Context,
  path: string | undefined,
  options: NeverOptions,
  work: Work,
): Promise<Report> {
  const { liftNever, listNever } = await import('../../actions/privacy/never.ts');
  const { neverPath, pathsMeantBy } = await import('../../actions/privacy/never-path.ts');
  const { refresh } = await import('../../actions/read/folders.ts');
  if (options.list) {
    const entries = await refresh(context, work, () => listNever(context));
    const lines = entries.map((entry) => `${nameOf(entry)} ${dim(`in ${entry.folder}`)}`);
    return { json: { never: entries }, text: () => lines.join('\n') || 'The list is empty.' };
  }
  if (path === undefined) throw new LullError('Give the path of a note or a subfolder.');
  if (!options.remove) {
    const entry = await neverPath(context, path, options.folder === true, work);
    return {
      json: entry,
      text: () => `Lull leaves out ${nameOf(entry)}. No file was changed; \`lull undo\` takes it back.`,
    };
  }
  const entry = context.folders.flatMap((root) => {
    const listed = listNever({ ...context, folders: [root] });
    return findTyped(listed, pathsMeantBy(path, root), (each) => each.path) ?? [];
  })[0];
  if (!entry) throw new LullError(`${path} is not on the list. \`lull never --list\` shows what is.`);
  liftNever(context, entry);
  return refresh(context, work, () => ({ json: entry, text: () => `Lull reads ${nameOf(entry)} again.` }));
}

export function neverCommand(program: Command): void {
  reportingCommand(program, 'never', 'exclude a note or a subfolder, also after it is renamed')
    .argument('[path]', 'from the top of its folder, or whole')
    .option('--folder', 'exclude the whole subfolder that the note lies in')
    .addOption(new Option('--list', 'show what is excluded so').conflicts(['folder', 'remove']))
    .addOption(new Option('--remove', 'let Lull read it again').conflicts('folder'))
    .action((path: string | undefined, options: NeverOptions, command: Command) =>
      run(command, (context, work) => never(withAdHocFolders(context, command), path, options, work)),
    );
}
