import { z } from 'zod';
import type { Forgetting } from '../../contract/forget.ts';
import { checkedFragmentIds, keepChecksOf } from '../cards/checks.ts';
import { readFragments } from '../cards/fragments.ts';
import { execute, selectAll, selectNumbers, type Journal } from '../sql.ts';

const citersOfExcluded = (citer: string): string =>
  `SELECT ${citer} FROM citations JOIN notes ON notes.id = note_id WHERE state = 'excluded'`;

const FRAGMENTS = `fragments WHERE id IN (${citersOfExcluded('fragment_id')})`;
const NARRATIVES = `narratives WHERE day IN (${citersOfExcluded('day')})`;
/** A gist or a draft is close to its passage, and is of no use once that has changed. */
const THOUGHTS = `thoughts WHERE id IN (${citersOfExcluded('thought_id')})
  OR fragment_id IS NULL AND kind <> 'opening' AND id IN (SELECT thought_id FROM citations WHERE first_quote IS NOT NULL)`;
const MISSING_EDITS = `edits WHERE id IN (SELECT edit_id FROM changes WHERE NOT is_present)
  OR id IN (SELECT edit_id FROM tidy_edits JOIN notes ON notes.id = note_id WHERE notes.state = 'excluded')`;

export function countForgettable(journal: Journal): Omit<Forgetting, 'folders' | 'damaged'> {
  const count = (rows: string): number => selectNumbers(journal, `SELECT count(*) FROM ${rows}`)[0] ?? 0;
  const sql = `SELECT DISTINCT path FROM notes WHERE id IN (${citersOfExcluded('note_id')}) ORDER BY path`;
  return {
    fragments: count(FRAGMENTS),
    verdicts: count(`${FRAGMENTS} AND verdict IS NOT NULL`),
    dreams: count(NARRATIVES),
    quotes: count(
      "citations JOIN notes ON notes.id = note_id WHERE first_quote IS NOT NULL AND state <> 'excluded'",
    ),
    edits: count(MISSING_EDITS),
    notes: selectAll(journal, z.object({ path: z.string() }), sql).map(({ path }) => path),
  };
}

export function isQuoted(journal: Journal, folderId: number): boolean {
  const sql = `SELECT 1 FROM citations JOIN notes ON notes.id = note_id
    WHERE folder_id = @folderId AND quote ->> '$.text' <> '' LIMIT 1`;
  return selectNumbers(journal, sql, { folderId }).length > 0;
}

/** Deletes all that was derived from excluded notes, and every wording that the notes no longer have. */
export function deleteForgettable(journal: Journal): void {
  // An anchor does not say which note it is from. One that no dream has used is simply found again.
  const anchors = `anchors WHERE served_day IS NULL OR served_day IN (SELECT day FROM ${NARRATIVES})`;
  execute(
    journal,
    `DELETE FROM passages_read WHERE hash IN (SELECT hash FROM anchors WHERE served_day IS NULL)`,
  );
  for (const rows of [anchors, FRAGMENTS, NARRATIVES, THOUGHTS, MISSING_EDITS])
    execute(journal, `DELETE FROM ${rows}`);
  const checked = readFragments(journal, checkedFragmentIds(journal));
  keepChecksOf(
    journal,
    checked.flatMap(({ id, check }) => (check ? id : [])),
  );
  journal.exec(`
    DELETE FROM opinions WHERE fragment_id NOT IN (SELECT fragment_id FROM visible_opinions);
    -- A verdict does not say which notes it is about, and is simply asked for again.
    DELETE FROM conflict_verdicts;
    UPDATE resonances SET first_reasons = NULL WHERE first_reasons IS NOT NULL;
    UPDATE citations SET first_quote = NULL WHERE first_quote IS NOT NULL;
    -- Merging the search index drops the words of deleted rows.
    INSERT INTO fragment_words (fragment_words) VALUES ('optimize');`);
}

/** Writes the journal anew and empties its write-ahead log. False if another process was reading that. */
export function compact(journal: Journal): boolean {
  journal.exec('VACUUM');
  return selectNumbers(journal, 'PRAGMA wal_checkpoint(TRUNCATE)')[0] === 0;
}
