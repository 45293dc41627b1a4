import { z } from 'zod';
import { execute, flagColumn, selectAll, selectNumbers, transact, type Journal } from '../sql.ts';

// A repair is a tidy item that may take a place in a morning.

interface FoundRepair {
  readonly key: string;
  readonly itemId: string;
  readonly folderId: number;
  readonly rank: number;
}

const AMONG_IDS = 'IN (SELECT value FROM json_each(@folderIds))';

const repairRow = z.object({
  itemId: z.string(),
  date: z.string().nullable(),
  isLater: flagColumn,
  /** Not applied, dismissed or mended by hand. */
  isOpen: flagColumn,
});
export type StoredRepair = z.infer<typeof repairRow>;

/** Whether the repairs of all these folders were last saved under this version. */
export function areRepairsCurrent(journal: Journal, folderIds: readonly number[], version: string): boolean {
  const sql = `SELECT id FROM folders WHERE id ${AMONG_IDS} AND repairs_version IS NOT @version`;
  return selectNumbers(journal, sql, { folderIds, version }).length === 0;
}

/** Replaces what was known of these folders. One that has had its morning is remembered, and does not get another. */
export function saveRepairs(
  journal: Journal,
  folderIds: readonly number[],
  version: string,
  found: readonly FoundRepair[],
): void {
  transact(journal, () => {
    execute(journal, `UPDATE folders SET repairs_version = @version WHERE id ${AMONG_IDS}`, {
      folderIds,
      version,
    });
    execute(journal, `UPDATE repairs SET rank = NULL WHERE folder_id ${AMONG_IDS}`, { folderIds });
    for (const repair of found) {
      execute(
        journal,
        `INSERT INTO repairs (key, item_id, folder_id, rank) VALUES (@key, @itemId, @folderId, @rank)
         ON CONFLICT DO UPDATE SET item_id = @itemId, rank = @rank`,
        { ...repair },
      );
    }
    execute(journal, 'DELETE FROM repairs WHERE rank IS NULL AND date IS NULL');
  });
}

/** Those that were put off come first, and then the best of each type. */
function repairsIn(journal: Journal, folders: readonly string[]): StoredRepair[] {
  const sql = `SELECT item_id AS itemId, date, is_later AS isLater,
      rank IS NOT NULL AND key NOT IN (SELECT key FROM tidy_dismissals)
        AND item_id NOT IN (SELECT item_id FROM tidy_edits JOIN edits ON edits.id = edit_id WHERE NOT is_passed) AS isOpen
    FROM repairs JOIN folders ON folders.id = folder_id
    WHERE path IN (SELECT value FROM json_each(@folders)) ORDER BY is_later DESC, rank, repairs.rowid`;
  return selectAll(journal, repairRow, sql, { folders });
}

/** Answered ones included. */
export function repairsOn(journal: Journal, folders: readonly string[], date: string): StoredRepair[] {
  return repairsIn(journal, folders).filter((repair) => repair.date === date);
}

/** The ids of those that a date's morning could be given, best first. */
export function waitingRepairs(journal: Journal, folders: readonly string[], today: string): string[] {
  return repairsIn(journal, folders)
    .filter(({ isOpen, date, isLater }) => isOpen && (date === null || (isLater && date < today)))
    .map(({ itemId }) => itemId);
}

export function showRepairs(journal: Journal, date: string, itemIds: readonly string[]): void {
  const sql =
    'UPDATE repairs SET date = @date, is_later = 0 WHERE item_id IN (SELECT value FROM json_each(@itemIds))';
  execute(journal, sql, { date, itemIds });
}

export function setRepairLater(journal: Journal, itemId: string, isLater: boolean): void {
  execute(journal, 'UPDATE repairs SET is_later = @isLater WHERE item_id = @itemId', { itemId, isLater });
}
