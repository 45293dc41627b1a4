import { Option, type Command } from 'commander';
import { z } from 'zod';
import type { Context } from '../../actions/context.ts';
import { toJson } from '../../contract/fragment-json.ts';
import type { Fragment, Morning } from '../../contract/fragment.ts';
import { tidyItemSchema } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { allFragmentIds, readFragments } from '../../journal/cards/fragments.ts';
import { searchFragmentIds } from '../../journal/cards/search.ts';
import { openingOn } from '../../journal/sleep/thoughts.ts';
import { dreamOfMorning } from '../../sleep/night/queries.ts';
import { QUIET_REASONS, renderCards } from '../cards.ts';
import { dateArgument, reportingCommand, run, withAdHocFolders, type Report } from '../run.ts';
import { bold, dim, plain } from '../terminal.ts';
import { renderItem } from './tidy.ts';

interface LogOptions {
  readonly date?: string;
  readonly all?: boolean;
  readonly search?: string;
  readonly more?: boolean;
}

async function morningReport(context: Context, morning: Morning, work: Work): Promise<Report> {
  const { date, quiet, fragments, culled, laterIds, hasMore, repairIds: ids } = morning;
  const { readRepairs } = await import('../../actions/tidy/deep-sleep.ts');
  const repairs =
    ids.length > 0 ? z.array(tidyItemSchema).parse(await readRepairs(context, { ids }, work)) : [];
  const opening = openingOn(context.journal, context.folders, date);
  const diaryDay = dreamOfMorning(context, { date });
  const paragraphs = (): (string | false | null)[] => [
    bold(`The morning of ${date}`),
    opening && `${plain(opening.text)}${opening.model ? ` ${dim(`(written by ${opening.model})`)}` : ''}`,
    ...repairs.map((item) => `${dim('Deep sleep')} ${renderItem(item, context.folders.length > 1)}`),
    repairs.length > 0 &&
      dim('`lull apply ID --choice C` shows an edit, and `lull dismiss ID` lets an item go.'),
    quiet ? QUIET_REASONS[quiet] : renderCards(fragments),
    culled.length > 0 && dim(`The model kept out ${culled.map(({ id }) => `[${id}]`).join(' ')}: see --all.`),
    diaryDay && dim(`There is a dream in the diary: \`lull diary --date ${diaryDay}\`.`),
  ];
  const cards = { fragments: fragments.map(toJson), laterIds, hasMore, culled: culled.map(toJson) };
  return {
    json: { date, ...cards, repairs, quiet, opening, diaryDay },
    text: () => paragraphs().filter(Boolean).join('\n\n'),
  };
}

function listReport(fragments: readonly Fragment[]): Report {
  return {
    json: { fragments: fragments.map(toJson) },
    text: () => renderCards(fragments) || 'No fragments.',
  };
}

async function log(
  context: Context,
  { date, all, search, more = false }: LogOptions,
  work: Work,
): Promise<Report> {
  const { journal, folders } = context;
  const { refresh } = await import('../../actions/read/folders.ts');
  if (all || search !== undefined) {
    return refresh(context, work, () => {
      const ids =
        search === undefined ? allFragmentIds(journal, folders) : searchFragmentIds(journal, folders, search);
      return listReport(readFragments(journal, ids));
    });
  }
  if (date) {
    const { readMorning } = await import('../../actions/review/morning.ts');
    return morningReport(context, await refresh(context, work, () => readMorning(context, date)), work);
  }
  const { openMorning } = await import('../../actions/review/open-morning.ts');
  return morningReport(context, await openMorning(context, { more }, work), work);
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
