import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import { MAX_ITEMS_APPLIED, type TidyItem } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { addDismissal } from '../../journal/review/dismissals.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import { applyChanges, withEditLease } from '../review/edit-files.ts';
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

/** The item with only the named choice, or its first. */
function narrowed(item: OpenItem, name: string | undefined): OpenItem {
  const { id, why, choices } = item;
  if (choices.length === 0)
    throw new LullError(`Lull has no edit for ${id}. ${why} Mend that by hand, or dismiss it.`);
  const choice = name === undefined ? choices[0] : choices.find((each) => each.name === name);
  if (!choice)
    throw new LullError(`The choice for ${id} must be ${choices.map((each) => each.name).join(' or ')}.`);
  return { ...item, choices: [choice] };
}

/** What `applyItems` would do. */
export function previewItems(
  context: Context,
  { ids, choice }: Input<'applyItems'>,
  work: Work,
): Promise<TidyItem[]> {
  return withItems(context, ids, work, (items) => items.map((item) => toTidyItem(narrowed(item, choice))));
}

export function applyItems(
  context: Context,
  { ids, choice }: Input<'applyItems'>,
  work: Work,
): Promise<TidyItem[]> {
  return withItems(context, ids, work, (found) => {
    const items = found.map((item) => narrowed(item, choice));
    return withEditLease(context, () => {
      work.signal.throwIfAborted();
      write(context, items);
      return items.map(toTidyItem);
    });
  });
}

/** One edit, with one change for each file. */
function write({ journal }: Context, items: readonly OpenItem[]): void {
  const wanted = items.flatMap(({ choices }) => choices.flatMap(({ changes }) => changes));
  const changes = [...Map.groupBy(wanted, ({ folder }) => folder)].flatMap(([folder, inFolder]) =>
    [...Map.groupBy(inFolder, ({ path }) => path)].map(([path, replacements]) => ({
      folder,
      change: folder.reading.draftSplices(path, replacements),
    })),
  );
  const notes = transact(journal, () =>
    items.flatMap(({ id, notes }) =>
      notes.map(({ folder, path }) => ({ itemId: id, noteId: folder.noteId(path) })),
    ),
  );
  applyChanges(journal, notes, changes);
}

/** For a caller that has only the id. The window has the key too, and need not wait for the notes to be read. */
export function dismissById(context: Context, id: string, work: Work): Promise<void> {
  return withItems(context, [id], work, (items) => {
    for (const item of items) addDismissal(context.journal, id, keyOf(item));
  });
}
