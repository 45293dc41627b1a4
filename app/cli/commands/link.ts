import type { Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { findTyped } from '../../notes/files/paths.ts';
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
  const plans = await previewWrite(context, { id, into: options.in }, work);
  const plan =
    options.in === undefined ? plans[0] : findTyped(plans, [options.in], ({ changes }) => changes[0].path);
  if (!plan) throw new LullError(`--in must be ${plans.map(({ changes }) => changes[0].path).join(' or ')}.`);
  if (options.yes) await write(context, { id, plan }, work);

  const [opening, closing] = options.yes
    ? ['Wrote to', `\`lull undo ${id}\` takes it out again.`]
    : ['Lull would write to', 'Nothing is written until you add --yes.'];
  const changes = plan.changes.flatMap(({ path, text, beforeHash }) => [
    `${opening} ${beforeHash === null ? 'a new note,' : 'the end of'} ${bold(path)}:`,
    text
      .split('\n')
      .map((line) => `    ${plain(line)}`)
      .join('\n'),
  ]);
  const [{ path, text }] = plan.changes;
  return {
    json: { id, path, text, written: options.yes === true },
    text: () => [...changes, closing].join('\n\n'),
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
