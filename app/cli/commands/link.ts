import type { Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { idArgument, reportingCommand, run, type Report } from '../run.ts';
import { bold, plain } from '../terminal.ts';

interface LinkOptions {
  readonly yes?: boolean;
  readonly in?: string;
}

export async function writeLink(
  context: Context,
  id: number,
  options: LinkOptions,
  work: Work,
): Promise<Report> {
  const { previewWrite, write } = await import('../../actions/review/write.ts');
  const edits = await previewWrite(context, { id }, work);
  const edit = edits.find(({ path }) => options.in === undefined || path === options.in);
  if (!edit) throw new LullError(`--in must be ${edits.map(({ path }) => path).join(' or ')}.`);
  if (options.yes) await write(context, { id, edit }, work);

  const place = `${edit.beforeHash === null ? 'a new note,' : 'the end of'} ${bold(edit.path)}`;
  const lines = edit.text.split('\n').map((line) => `    ${plain(line)}`);
  const [opening, closing] = options.yes
    ? [`Wrote to ${place}:`, `\`lull undo ${id}\` takes it out again.`]
    : [`Lull would write to ${place}:`, 'Nothing is written until you add --yes.'];
  return {
    json: { id, path: edit.path, text: edit.text, written: options.yes === true },
    text: () => [opening, '', ...lines, '', closing].join('\n'),
  };
}

export function linkCommand(program: Command): void {
  reportingCommand(
    program,
    'link',
    'show the line that would link a pair, or the note that would save an idea',
  )
    .argument('<id>', 'the fragment', idArgument)
    .option('--in <path>', 'which of the two notes takes the line (default: the first)')
    .option('--yes', 'write it, and promote the fragment')
    .action((id: number, options: LinkOptions, command: Command) =>
      run(command, (context, work) => writeLink(context, id, options, work)),
    );
}
