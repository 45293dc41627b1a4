import { z } from 'zod';
import { execute, selectAll, type Journal } from '../sql.ts';

export const pairRow = z.object({
  from: z.string(),
  to: z.string(),
  fromFolder: z.number(),
  toFolder: z.number(),
});
/** Two notes, each by its folder's id and its path there. */
export type StoredPair = z.infer<typeof pairRow>;

/** Of the notes `a` and `b`. */
export const PAIR_COLUMNS =
  'a.path AS "from", b.path AS "to", a.folder_id AS fromFolder, b.folder_id AS toFolder';

/** Joins two note id columns as `a` and `b`, where `a` is in one of `@folderIds` and both can be read today. */
function joinLiveNotes(first: string, second: string): string {
  return `JOIN notes AS a ON a.id = ${first} AND a.folder_id IN (SELECT value FROM json_each(@folderIds))
            AND a.state IN ('present', 'unavailable')
          JOIN notes AS b ON b.id = ${second} AND b.state IN ('present', 'unavailable')`;
}

/** False if the pair was there already. */
export function addPair(journal: Journal, first: number, second: number): boolean {
  const sql = 'INSERT OR IGNORE INTO pairs VALUES (min(@first, @second), max(@first, @second))';
  return execute(journal, sql, { first, second }) > 0;
}

/** The resonances that faded because their notes changed. An episode may find them again. */
export const WEAK_IDS = `SELECT id FROM fragments JOIN resonances ON fragment_id = id
  WHERE verdict IS NULL AND retired = 'faded' AND is_weak`;

/** The pairs that an episode is not to find again. */
export function knownPairs(journal: Journal, folderIds: readonly number[]): StoredPair[] {
  return selectAll(
    journal,
    pairRow,
    // For a pair of columns, NOT IN would go through its whole list for every row.
    `SELECT ${PAIR_COLUMNS} FROM (SELECT low_note, high_note FROM pairs
       EXCEPT SELECT min(from_note, to_note), max(from_note, to_note) FROM resonances WHERE fragment_id IN (${WEAK_IDS}))
     ${joinLiveNotes('low_note', 'high_note')}`,
    { folderIds },
  );
}

export function promotedPairs(journal: Journal, folderIds: readonly number[]): StoredPair[] {
  return selectAll(
    journal,
    pairRow,
    `SELECT ${PAIR_COLUMNS} FROM fragments JOIN resonances ON fragment_id = fragments.id
     ${joinLiveNotes('from_note', 'to_note')} WHERE verdict = 'promoted'`,
    { folderIds },
  );
}
