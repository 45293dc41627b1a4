import { Option, type Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { MOST_TOGETHER } from '../../contract/calls/promotions.ts';
import { LullError } from '../../contract/errors.ts';
import { folderName, placeOf } from '../../contract/folder-names.ts';
import { placeOfChange } from '../../contract/fragment-wording.ts';
import { waySchema, type Plan, type Way } from '../../contract/note-edit.ts';
import type { Work } from '../../contract/work.ts';
import { findTyped } from '../../notes/files/paths.ts';
import { idArgument, reportingCommand, run, type Report } from '../run.ts';
import { bold, plain } from '../terminal.ts';

interface LinkOptions {
  readonly yes?: boolean;
  readonly in?: string;
  readonly as?: Way;
  readonly title?: string;
  readonly unwritten?: boolean;
}

const NOT_YET = 'Nothing is written until you add --yes.';

function planInWords({ changes }: Plan, isWritten: boolean): string[] {
  return changes.flatMap((change) => [
    `${placeOfChange(change)} ${bold(placeOf(change))}, Lull ${isWritten ? 'wrote' : 'would write'}:`,
    change.text
      .split('\n')
      .map((line) => `    ${plain(line.replaceAll('\t', '    '))}`)
      .join('\n'),
  ]);
}

function planAsJson(id: number, { changes }: Plan, written: boolean): object {
  const files = changes.map(({ folder, path, text }) => ({ folder, path, text }));
  return { id, ...files[0], written, changes: files };
}

export async function writeLink(
  context: Context,
  id: number,
  options: LinkOptions,
  work: Work,
): Promise<Report> {
  const { previewWrite, write } = await import('../../actions/review/write.ts');
  const { yes = false, in: into, title, as: way = title === undefined ? undefined : 'note' } = options;
  if (title !== undefined && way !== 'note')
    throw new LullError('--title names a new note, so it goes with --as note.');
  const plans = await previewWrite(context, { id, into, way, title }, work);
  const isAcross = way === 'copy' || new Set(plans.map(({ changes }) => changes[0].folder)).size > 1;
  const nameOf = ({ changes: [{ folder, path }] }: Plan): string => (isAcross ? folderName(folder) : path);
  const plan = into === undefined ? plans[0] : findTyped(plans, [into], nameOf);
  if (!plan) throw new LullError(`--in must be ${plans.map(nameOf).join(' or ')}.`);
  if (yes) await write(context, { id, plan, way, title }, work);

  const closing = yes ? `\`lull undo ${id}\` takes it out again.` : NOT_YET;
  return { json: planAsJson(id, plan, yes), text: () => [...planInWords(plan, yes), closing].join('\n\n') };
}

async function writeUnwritten(
  context: Context,
  { yes = false, as: way = 'end' }: LinkOptions,
  work: Work,
): Promise<Report> {
  const { previewTogether, unwrittenPromotions, writeTogether } =
    await import('../../actions/review/write-together.ts');
  const { ids, total } = await unwrittenPromotions(context, { limit: MOST_TOGETHER }, work);
  const drafts = await previewTogether(context, { ids, way }, work);
  const plans = drafts.filter((draft) => 'plan' in draft);
  const refused = drafts.filter((draft) => 'refusal' in draft);
  if (yes) await writeTogether(context, { plans, way }, work);

  const remaining = total - ids.length;
  const closing = yes ? '`lull undo` takes them all out again.' : NOT_YET;
  return {
    json: { links: plans.map(({ id, plan }) => planAsJson(id, plan, yes)), refused, remaining },
    text: () =>
      [
        ...plans.flatMap(({ plan }) => planInWords(plan, yes)),
        ...refused.map(({ id, refusal }) => `${id} is left out: ${plain(refusal)}`),
        ...(remaining > 0 ? [`${remaining} older ones wait for another run.`] : []),
        plans.length > 0 ? closing : 'There is nothing to write.',
      ].join('\n\n'),
  };
}

export function linkCommand(program: Command): void {
  reportingCommand(
    program,
    'link',
    'show what Lull would write for a fragment: a link, a new note or a daily entry',
  )
    .argument('[id]', 'the fragment', idArgument)
    .addOption(
      new Option(
        '--as <way>',
        'a link at the end of a note or beside the passage, a new note, in today’s daily note, or a copy in the other folder',
      ).choices(waySchema.options),
    )
    .option('--in <path>', 'which of the notes takes the link, or which folder the copy (default: the first)')
    .option('--title <name>', 'the name of a new note')
    .addOption(
      new Option('--unwritten', 'every promotion that is not yet in your notes').conflicts(['in', 'title']),
    )
    .option('--yes', 'write it, and promote the fragment')
    .action((id: number | undefined, options: LinkOptions, command: Command) =>
      run(command, (context, work) => {
        if ((id === undefined) !== (options.unwritten ?? false))
          throw new LullError('Give either a fragment’s id or --unwritten.');
        return id === undefined
          ? writeUnwritten(context, options, work)
          : writeLink(context, id, options, work);
      }),
    );
}
