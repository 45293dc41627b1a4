import { Option, type Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import type { Fragment, Morning } from '../../contract/fragment.ts';
import type { Work } from '../../contract/work.ts';
import { allFragmentIds, readFragments } from '../../journal/fragments.ts';
import { searchFragmentIds } from '../../journal/search.ts';
import { dateArgument } from '../arguments.ts';
import { QUIET_REASONS, renderCards } from '../cards.ts';
import { reportingCommand, run, withAdHocFolders, type Report } from '../run.ts';
import { bold } from '../terminal.ts';

interface LogOptions {
  readonly date?: string;
  readonly all?: boolean;
  readonly search?: string;
  readonly more?: boolean;
}

function morningReport(morning: Morning): Report {
  const body = (): string => (morning.quiet ? QUIET_REASONS[morning.quiet] : renderCards(morning.fragments));
  return { json: morning, text: () => `${bold(`The morning of ${morning.date}`)}\n\n${body()}` };
}

function listReport(fragments: readonly Fragment[]): Report {
  return { json: { fragments }, text: () => renderCards(fragments) || 'No fragments.' };
}

async function log(
  context: Context,
  { date, all, search, more = false }: LogOptions,
  work: Work,
): Promise<Report> {
  const { journal, folders } = context;
  const { refresh } = await import('../../actions/refresh.ts');
  if (all || search !== undefined) {
    return refresh(context, work, () => {
      const ids =
        search === undefined ? allFragmentIds(journal, folders) : searchFragmentIds(journal, folders, search);
      return listReport(readFragments(journal, ids));
    });
  }
  if (date) {
    const { readMorning } = await import('../../actions/morning.ts');
    return refresh(context, work, () => morningReport(readMorning(context, date)));
  }
  const { openMorning } = await import('../../actions/open-morning.ts');
  return morningReport(await openMorning(context, { more }, work));
}

export function logCommand(program: Command): void {
  reportingCommand(program, 'log', 'show this morning')
    .addOption(
      new Option('--date <date>', 'show the morning of that day, as it stands').argParser(dateArgument),
    )
    .addOption(new Option('--all', 'list every fragment').conflicts('date'))
    .addOption(new Option('--search <words>', 'list the fragments that hold these words').conflicts('date'))
    .addOption(new Option('--more', 'add more cards to this morning').conflicts(['date', 'all', 'search']))
    .action((options: LogOptions, command: Command) =>
      run(command, (context, work) => log(withAdHocFolders(context, command), options, work)),
    );
}
