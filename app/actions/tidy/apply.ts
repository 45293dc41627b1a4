import { join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import { MAX_ITEMS_APPLIED, MAX_TEXT_CHARS, type TidyItem } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { addDismissal } from '../../journal/review/dismissals.ts';
import { transact } from '../../journal/sql.ts';
import { draftSplices } from '../../notes/edit/splices.ts';
import type { Context } from '../context.ts';
import { applyChanges, withEditLease } from '../review/edit-files.ts';
import type { Change, Place } from './finding.ts';
import { keyOf, toTidyItem, withOpenItems, type OpenItem } from './items.ts';

/** Derives the items again, and refuses unless every one of them is still open. */
function withItems<T>(
  context: Context,
  ids: readonly string[],
  work: Work,
  use: (items: readonly OpenItem[]) => T | Promise<T>,
): Promise<T> {
  if (ids.length > MAX_ITEMS_APPLIED)
    throw new LullError(`Lull applies at most ${MAX_ITEMS_APPLIED} items at once.`);
  return withOpenItems(context, { ids }, work, (open) => {
    const byId = new Map(open.map((item) => [item.id, item]));
    const stale = ids.filter((id) => !byId.has(id));
    if (stale.length > 0) {
      throw new LullError(
        `Nothing was changed, since not every item is still on the tidy list. Its text may have changed, or it was mended, dismissed or excluded: ${stale.join(', ')}.`,
      );
    }
    return use([...new Set(ids)].flatMap((id) => byId.get(id) ?? []));
  });
}

/** The item with only the named choice, or its first, and with the user's text in that. */
function narrowed(item: OpenItem, { ids, choice: name, text }: Input<'applyItems'>): OpenItem {
  const { id, why, choices } = item;
  if (choices.length === 0)
    throw new LullError(`Lull has no edit for ${id}. ${why} Mend that by hand, or dismiss it.`);
  const choice = name === undefined ? choices[0] : choices.find((each) => each.name === name);
  if (!choice)
    throw new LullError(`The choice for ${id} must be ${choices.map((each) => each.name).join(' or ')}.`);
  if (text === undefined) return { ...item, choices: [choice] };

  if (ids.length > 1) throw new LullError('A text is for one item. Apply them one at a time.');
  if (!choice.redraft) throw new LullError(`The choice “${choice.name}” has no text to edit.`);
  if (text.trim() === '' || text.length > MAX_TEXT_CHARS || text.includes('\0'))
    throw new LullError(
      `The text must be from 1 to ${MAX_TEXT_CHARS.toLocaleString('en')} characters of plain text.`,
    );
  const changes = choice.redraft(text.toWellFormed().replace(/\r\n?/g, '\n'));
  if (!changes)
    throw new LullError(
      'Nothing was changed: that text seems to hold a password or a key, or its file has just changed.',
    );
  return { ...item, choices: [{ ...choice, text, changes }] };
}

export function previewItems(context: Context, input: Input<'applyItems'>, work: Work): Promise<TidyItem[]> {
  return withItems(context, input.ids, work, (found) => {
    const items = found.map((item) => narrowed(item, input));
    // Refuses now what could not be written together.
    editsOf(items);
    return items.map(toTidyItem);
  });
}

export function applyItems(context: Context, input: Input<'applyItems'>, work: Work): Promise<TidyItem[]> {
  return withItems(context, input.ids, work, (found) => {
    const items = found.map((item) => narrowed(item, input));
    const applied = items.map(toTidyItem);
    return withEditLease(context, () => {
      work.signal.throwIfAborted();
      const edited = items.filter((item) => changesOf(item).length > 0);
      if (edited.length > 0) write(context, edited);
      for (const item of items)
        if (!edited.includes(item)) addDismissal(context.journal, item.id, keyOf(item));
      return applied;
    });
  });
}

const changesOf = ({ choices }: OpenItem): readonly Change[] => choices[0]?.changes ?? [];
const fileOf = ({ folder, path, outsideRoot }: Place & Partial<Change>): string =>
  join(outsideRoot ?? folder.root, path);

function write({ journal }: Context, chosen: readonly OpenItem[]): void {
  const edits = editsOf(chosen);
  // Forgetting any of these deletes the edit's record.
  const notesOf = (item: OpenItem): Place[] => [
    ...item.notes,
    ...changesOf(item).filter(
      ({ folder, path, outsideRoot }) => !outsideRoot && folder.reading.titleOf(path) !== undefined,
    ),
  ];
  const items = transact(journal, () =>
    chosen.flatMap((item) =>
      [...new Set(notesOf(item).map(({ folder, path }) => folder.noteId(path)))].map((noteId) => ({
        itemId: item.id,
        noteId,
      })),
    ),
  );
  applyChanges(journal, { items, isIndivisible: chosen.some((item) => changesOf(item).length > 1) }, edits);
}

/** One for each file. Memories are archived last, so that no link leads nowhere in the meantime. */
function editsOf(
  items: readonly OpenItem[],
): (Pick<Change, 'folder' | 'outsideRoot'> & { change: NoteEdit })[] {
  const changes = items.flatMap(changesOf);
  const { moves = [], others = [] } = Object.groupBy(changes, ({ action }) =>
    action === 'archive' ? 'moves' : 'others',
  );
  for (const move of moves) {
    const concerned = items.filter((item) =>
      [...item.notes, ...changesOf(item)].some((place) => fileOf(place) === fileOf(move)),
    );
    if (concerned.length > 1)
      throw new LullError(
        `One of these archives ${move.path}, which another needs. Apply them one at a time.`,
      );
  }
  return [...Map.groupBy([...others, ...moves], fileOf).values()].flatMap(([first, ...rest]) =>
    first ? { folder: first.folder, outsideRoot: first.outsideRoot, change: editOf(first, rest) } : [],
  );
}

function editOf(first: Change, rest: readonly Change[]): NoteEdit {
  const { folder, outsideRoot = folder.root, path, action, archivedAs, beforeHash } = first;
  if (rest.some((change) => change.beforeHash !== beforeHash || change.action !== action))
    throw new LullError(`${path} has just changed, so nothing was written. Try again.`);
  if (action === 'edit') return draftSplices(outsideRoot, first, [first, ...rest]);
  const addition = [first, ...rest].map(({ inserted }) => inserted).join('');
  return { path, text: '', addition, beforeHash, landmarks: [], archivedAs };
}

/** For a caller that has only the id. The window has the key too, and need not wait for the notes to be read. */
export function dismissById(context: Context, id: string, work: Work): Promise<void> {
  return withItems(context, [id], work, (items) => {
    for (const item of items) addDismissal(context.journal, id, keyOf(item));
  });
}
