import type { Input } from '../../contract/ipc.ts';
import type { ShownItem, TidyType } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { dismissedKeys } from '../../journal/review/dismissals.ts';
import { areRepairsCurrent, saveRepairs } from '../../journal/review/repairs.ts';
import { transact } from '../../journal/sql.ts';
import { digest } from '../../notes/files/note-file.ts';
import { claudeHomeOf, readInstructions } from '../../notes/instructions.ts';
import type { Context } from '../context.ts';
import { refresh } from '../read/folders.ts';
import { exclusionsOf, type OpenFolder } from '../read/open-folder.ts';
import { keyOf, openItems, toShownItem } from './items.ts';
import { isClaudeMemory, isMemory, statementsVersionOf } from './statements.ts';

/** These change what an agent will do. */
const MORNING_TYPES: readonly TidyType[] = ['conflict', 'repeated'];
/** Of each type. The Tidy page has the rest. */
const MOST_WAITING = 50;

/** Changes with anything that the repairs are found from. */
function repairsVersionOf(context: Context, memories: readonly OpenFolder[]): string {
  const homes = new Set(memories.filter(isClaudeMemory).map(({ root }) => claudeHomeOf(root)));
  return digest(
    JSON.stringify([
      memories.map((folder) => [folder.root, statementsVersionOf(folder)]),
      [...homes].map((home) => readInstructions(home, exclusionsOf(context))),
      [...dismissedKeys(context.journal)],
    ]),
  );
}

/** Finds the repairs to an agent's memory that may take a place in a morning, and retires those that are mended. */
export async function deepSleep(context: Context, folders: readonly OpenFolder[], work: Work): Promise<void> {
  const { journal } = context;
  const [memories, folderIds] = [folders.filter(isMemory), folders.map(({ id }) => id)];
  const version = repairsVersionOf(context, memories);
  if (areRepairsCurrent(journal, folderIds, version)) return;
  const items = await openItems(context, memories, { types: MORNING_TYPES, limit: MOST_WAITING }, work);
  transact(journal, () => {
    const found = [...Map.groupBy(items, ({ type }) => type).values()].flatMap((ofType) =>
      ofType.map((item, rank) => ({ key: keyOf(item), itemId: item.id, folderId: item.folder.id, rank })),
    );
    saveRepairs(journal, folderIds, version, found);
  });
}

/** Those of a morning's repairs that still stand, in their order. */
export function readRepairs(context: Context, { ids }: Input<'repairs'>, work: Work): Promise<ShownItem[]> {
  return refresh(context, work, async (folders) => {
    const items = await openItems(context, folders.filter(isMemory), { types: MORNING_TYPES, ids }, work);
    return transact(context.journal, () =>
      ids.flatMap((id) => items.filter((item) => item.id === id)).map(toShownItem),
    );
  });
}
