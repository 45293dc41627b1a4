import { z } from 'zod';
import type { Pair } from '../../contract/resonance.ts';
import { execute, selectAll, type Journal } from '../sql.ts';

export const pairRow = z.object({ from: z.string(), to: z.string() });

/** Joins two note id columns as `a` and `b`, where both are notes of `@folderId` that can be read today. */
function joinLiveNotes(first: string, second: string): string {
  return `JOIN notes AS a ON a.id = ${first} AND a.folder_id = @folderId AND a.state IN ('present', 'unavailable')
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
