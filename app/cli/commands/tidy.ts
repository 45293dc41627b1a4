import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { localDate } from '../../contract/dates.ts';
import { projectName } from '../../contract/folder-names.ts';
import {
  soleChangeOf,
  TIDY_WORDING,
  tidyTypeSchema,
  type TidyChange,
  type TidyItem,
  type TidyType,
} from '../../contract/tidy.ts';
import { itemIdArgument, reportingCommand, run, withAdHocFolders, withListedFolders } from '../run.ts';
import { bold, dim, plain, readStdin } from '../terminal.ts';

/** Of each type, unless one is asked for. JSON always has all. */
const ITEMS_PRINTED = 20;
const PATHS_PRINTED = 6;
const QUOTES_PRINTED = 6;

export function tidyCommand(program: Command): void {
  reportingCommand(program, 'tidy', 'list repairs to your notes and your agent’s memory, best first')
    .addOption(new Option('--type <type>', 'list this type alone, in full').choices(tidyTypeSchema.options))
    .action(({ type }: { type?: TidyType }, command: Command) =>
      run(command, async (context, work) => {
        const { listItems } = await import('../../actions/tidy/items.ts');
        const types = type ? [type] : tidyTypeSchema.options;
        const items = await listItems(withAdHocFolders(context, command), types, work);
        return { json: { items }, text: () => renderList(items, type ? Infinity : ITEMS_PRINTED) };
      }),
    );
}

export function applyCommand(program: Command): void {
  reportingCommand(program, 'apply', 'show the edit of one or more tidy items')
    .argument('<ids...>', 'the items', (id, ids?: string[]) => [...(ids ?? []), itemIdArgument(id)])
    .option('--choice <name>', 'which of an item’s edits (default: the first)')
    .option('--text <text>', 'your own wording, for a choice that has a text; - reads it from stdin')
    .option('--yes', 'make the edits, all or none')
    .action(
      (
        ids: string[],
        { choice, text: given, yes }: { choice?: string; text?: string; yes?: boolean },
        command: Command,
      ) =>
        run(command, async (context, work) => {
          const { applyItems, previewItems } = await import('../../actions/tidy/apply.ts');
          const act = yes ? applyItems : previewItems;
          const text = given === '-' ? await readStdin() : given;
          const items = await act(withListedFolders(context, command), { ids, choice, text }, work);
          const closing = yes
            ? 'Written. `lull undo` takes it all back.'
            : 'Nothing is written until you add --yes.';
          return {
            json: { items, written: yes === true },
            text: () => [...renderEdits(items), closing].join('\n\n'),
          };
        }),
    );
}

export function twinsCommand(program: Command): void {
  reportingCommand(program, 'twins', 'list the notes that are copies of each other').action(
    (_, command: Command) =>
      run(command, async (context, work) => {
        const { listItems } = await import('../../actions/tidy/items.ts');
        const items = await listItems(withAdHocFolders(context, command), ['twin'], work);
        const twins = items.flatMap(({ folder, paths: [from, ...others] }) =>
          others.map((to) => ({ folder, from, to })),
        );
        return {
          json: { twins },
          text: () => twins.map(({ from, to }) => plain(`${from} ≈ ${to}`)).join('\n') || 'No twins.',
        };
      }),
  );
}

const changesOf = ({ choices }: TidyItem): TidyChange[] => choices[0]?.changes ?? [];

function renderList(items: readonly TidyItem[], most: number): string {
  if (items.length === 0) return 'Nothing to tidy.';
  const hasFolders = new Set(items.map(({ folder }) => folder)).size > 1;
  const sections = [...Map.groupBy(items, ({ type }) => type)].flatMap(([type, all]) => [
    bold(`${TIDY_WORDING[type].title} (${all.length})`),
    ...all.slice(0, most).map((item) => renderItem(item, hasFolders)),
    ...(all.length > most ? [`${all.length - most} more: \`lull tidy --type ${type}\` lists them all.`] : []),
  ]);
  const closing = '`lull apply ID…` shows the edits, and `lull dismiss ID` lets an item go.';
  return [...sections, closing].join('\n\n');
}

export function renderItem(item: TidyItem, hasFolders: boolean): string {
  const { id, why, paths, folder, evidence, choices } = item;
  const more = paths.length > PATHS_PRINTED ? ', …' : '';
  const change = soleChangeOf(item);
  return [
    `${bold(id)}  ${plain(why)}`,
    ...evidence.slice(0, QUOTES_PRINTED).map((each) => {
      const date = each.writtenMs === null ? '' : `, ${localDate(each.writtenMs)}`;
      return `“${plain(each.text)}” ${dim(`${placeOf(each, folder)}${date}`)}`;
    }),
    ...(change
      ? [
          change.inserted === ''
            ? dim(change.removed.trim())
            : plain(change.before) + bold(change.inserted.trim()) + plain(change.after),
        ]
      : choices.map(({ name, label }) => `${bold(`--choice ${name}`)}  ${plain(label)}`)),
    // Across folders the quotes say where each note is, and bare names would all look alike.
    ...(evidence.some((each) => each.folder !== folder)
      ? []
      : [
          dim(
            `${hasFolders ? `${projectName(folder) ?? folder}: ` : ''}${paths.slice(0, PATHS_PRINTED).join(', ')}${more}`,
          ),
        ]),
  ].join('\n    ');
}

/** In full where it lies outside the item's own folder. */
function placeOf(
  { folder, path, line }: Pick<TidyChange, 'folder' | 'path' | 'line'>,
  own: string | undefined,
): string {
  return `${folder === own ? path : join(folder, path)}:${line}`;
}

function renderEdits(items: readonly TidyItem[]): string[] {
  const [own, ...others] = new Set(items.map(({ folder }) => folder));
  return items.flatMap((item) => renderEdit(item, others.length === 0 ? own : undefined));
}

function renderEdit(item: TidyItem, own: string | undefined): string[] {
  const changes = changesOf(item);
  if (changes.length === 0) return [`No file changes. ${item.id} stays away until its text does.`];
  return changes.map((change) => {
    const { action, archivedAs = '', before, removed, inserted, after } = change;
    const place = bold(placeOf(change, own));
    if (action === 'archive') return `${place}\n  moves to ${plain(archivedAs)}`;
    const side = (sign: string, middle: string): string[] => {
      const lines = middle
        .replace(/^\r?\n|\r?\n$/g, '')
        .split(/\r\n?|\n/)
        .map(bold)
        .join(`\n  ${sign} `);
      return before + middle + after === '' ? [] : [`${sign} ${plain(before)}${lines}${plain(after)}`];
    };
    return [
      action === 'create' ? `${place} (new)` : place,
      ...side('-', removed),
      ...side('+', inserted),
    ].join('\n  ');
  });
}
