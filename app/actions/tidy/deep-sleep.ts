import { isAgentDialect } from '../../contract/graph.ts';
import type { Input } from '../../contract/ipc.ts';
import type { ShownItem, TidyType } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { saveRepairs } from '../../journal/review/repairs.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import { refresh } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { keyOf, openItems, toShownItem } from './items.ts';

/** These change what an agent will do. */
const MORNING_TYPES: readonly TidyType[] = ['conflict', 'repeated'];
/** Of each type. The Tidy page has the rest. */
const MOST_WAITING = 50;

const memoriesAmong = (folders: readonly OpenFolder[]): OpenFolder[] =>
  folders.filter(({ corpus }) => isAgentDialect(corpus.graph.dialect));

/** Finds the repairs to an agent's memory that may take a place in a morning, and retires those that are mended. */
export async function deepSleep(context: Context, folders: readonly OpenFolder[], work: Work): Promise<void> {
  const { journal } = context;
  const items = await openItems(
    context,
    memoriesAmong(folders),
    { types: MORNING_TYPES, limit: MOST_WAITING },
    work,
  );
  transact(journal, () => {
    const found = [...Map.groupBy(items, ({ type }) => type).values()].flatMap((ofType) =>
      ofType.map((item, rank) => ({ key: keyOf(item), itemId: item.id, folderId: item.folder.id, rank })),
    );
    saveRepairs(
      journal,
      folders.map(({ id }) => id),
      found,
    );
  });
}

/** Those of a morning's repairs that still stand, in their order. */
export function readRepairs(context: Context, { ids }: Input<'repairs'>, work: Work): Promise<ShownItem[]> {
  return refresh(context, work, async (folders) => {
    const items = await openItems(context, memoriesAmong(folders), { types: MORNING_TYPES, ids }, work);
    return transact(context.journal, () =>
      ids.flatMap((id) => items.filter((item) => item.id === id)).map(toShownItem),
    );
  });
}
