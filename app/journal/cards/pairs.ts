import { z } from 'zod';
import type { Twin } from '../../contract/calls/review.ts';
import { noteRefSchema } from '../../contract/fragment.ts';
import type { Pair } from '../../contract/resonance.ts';
import { execute, IN_VIEW, jsonColumn, selectAll, type Journal } from '../sql.ts';

export const pairRow = z.object({ from: z.string(), to: z.string() });

/** Joins two note id columns as `a` and `b`, where both are notes of `@folderId` that can be read today. */
function joinLiveNotes(first: string, second: string): string {
  return `JOIN notes AS a ON a.id = ${first} AND a.folder_id = @folderId AND a.state IN ('present', 'unavailable')
          JOIN notes AS b ON b.id = ${second} AND b.state IN ('present', 'unavailable')`;
}

/** False if the pair was there already. Twins are given with the version of the folder that they were found in. */
export function addPair(
  journal: Journal,
  first: number,
  second: number,
  twinsIn: string | null = null,
): boolean {
  const sql =
    'INSERT OR IGNORE INTO pairs VALUES (min(@first, @second), max(@first, @second), @twinsIn IS NOT NULL, @twinsIn)';
  return execute(journal, sql, { first, second, twinsIn }) > 0;
}

/** The resonances that faded because their notes changed. An episode may find them again. */
export const WEAK_IDS = `SELECT id FROM fragments JOIN resonances ON fragment_id = id
  WHERE verdict IS NULL AND retired = 'faded' AND is_weak`;

/** The pairs that an episode is not to find again. */
export function knownPairs(journal: Journal, folderId: number): Pair[] {
  return selectAll(
    journal,
    pairRow,
    `SELECT a.path AS "from", b.path AS "to" FROM pairs ${joinLiveNotes('low_note', 'high_note')}
     WHERE (low_note, high_note) NOT IN (
       SELECT min(from_note, to_note), max(from_note, to_note) FROM resonances WHERE fragment_id IN (${WEAK_IDS}))`,
    { folderId },
  );
}

export function promotedPairs(journal: Journal, folderId: number): Pair[] {
  return selectAll(
    journal,
    pairRow,
    `SELECT a.path AS "from", b.path AS "to" FROM fragments JOIN resonances ON fragment_id = fragments.id
     ${joinLiveNotes('from_note', 'to_note')} WHERE verdict = 'promoted'`,
    { folderId },
  );
}

export function listTwins(journal: Journal, folders: readonly string[]): Twin[] {
  const note = jsonColumn(noteRefSchema);
  return selectAll(
    journal,
    z.object({ folder: z.string(), from: note, to: note }),
    `SELECT folders.path AS folder,
       json_object('id', a.id, 'path', a.path, 'title', a.title) AS "from",
       json_object('id', b.id, 'path', b.path, 'title', b.title) AS "to"
     FROM pairs JOIN notes AS a ON a.id = low_note JOIN notes AS b ON b.id = high_note
     JOIN folders ON folders.id = a.folder_id
     WHERE twin AND ${IN_VIEW} AND a.state <> 'gone' AND b.state <> 'gone'
       AND a.id NOT IN hidden_notes AND b.id NOT IN hidden_notes
     ORDER BY folder, a.path`,
    { folders },
  );
}

const twinsRow = pairRow.extend({ low: z.number(), high: z.number() });
type StoredTwins = z.infer<typeof twinsRow>;

/** Those that were last compared in another version of their folder. */
export function staleTwins(journal: Journal, folderId: number, version: string): StoredTwins[] {
  return selectAll(
    journal,
    twinsRow,
    `SELECT a.path AS "from", b.path AS "to", low_note AS low, high_note AS high
     FROM pairs ${joinLiveNotes('low_note', 'high_note')} WHERE twin AND folder_version IS NOT @version`,
    { folderId, version },
  );
}

/** Confirms twins in a version of their folder or, given null, frees them to be found as a pair. */
export function settleTwins(journal: Journal, { low, high }: StoredTwins, version: string | null): void {
  const change = version === null ? 'DELETE FROM pairs' : 'UPDATE pairs SET folder_version = @version';
  execute(journal, `${change} WHERE low_note = @low AND high_note = @high`, { low, high, version });
}
