import { hash } from 'node:crypto';
import { z } from 'zod';
import { checkSchema, quotedNotes, type Check, type Fragment } from '../../contract/fragment.ts';
import { execute, insert, jsonColumn, selectNumbers, selectOne, type Journal } from '../sql.ts';

/** A fragment, or the id of a tidy item, which changes with its text. */
export type Checked = Fragment | string;

/** An answer speaks of the passages as they were, and may repeat words that have since left them. */
function columnsOf(checked: Checked): {
  fragmentId: number | null;
  itemId: string | null;
  basis: string | null;
} {
  if (typeof checked === 'string') return { fragmentId: null, itemId: checked, basis: null };
  const passages = quotedNotes(checked).map(({ quote }) => quote.text);
  return { fragmentId: checked.id, itemId: null, basis: hash('sha1', JSON.stringify(passages), 'base64url') };
}

/** Replaces the card's last one. `noteIds` are the notes that it names. */
export function saveCheck(
  journal: Journal,
  checked: Checked,
  check: Check,
  noteIds: readonly number[],
): void {
  const columns = columnsOf(checked);
  execute(journal, 'DELETE FROM checks WHERE fragment_id = @fragmentId OR item_id = @itemId', columns);
  const id = insert(journal, 'INSERT INTO checks VALUES (NULL, @fragmentId, @itemId, @basis, @answer)', {
    ...columns,
    answer: JSON.stringify(check),
  });
  execute(journal, 'INSERT OR IGNORE INTO check_notes SELECT @id, value FROM json_each(@noteIds)', {
    id,
    noteIds,
  });
}

/** None once the card's passages have changed, or a note that the answer names is excluded. */
export function checkOf(journal: Journal, checked: Checked): Check | undefined {
  return selectOne(
    journal,
    z.object({ answer: jsonColumn(checkSchema) }),
    `SELECT answer FROM checks WHERE (fragment_id = @fragmentId AND basis = @basis OR item_id = @itemId) AND NOT EXISTS (
       SELECT 1 FROM check_notes JOIN notes ON notes.id = note_id WHERE check_id = checks.id AND state = 'excluded')`,
    columnsOf(checked),
  )?.answer;
}

export function checkedFragmentIds(journal: Journal): number[] {
  return selectNumbers(journal, 'SELECT fragment_id FROM checks WHERE fragment_id IS NOT NULL');
}

/** Those of tidy items go too, since only the notes can tell whether an item still stands. */
export function keepChecksOf(journal: Journal, fragmentIds: readonly number[]): void {
  const sql =
    'DELETE FROM checks WHERE item_id IS NOT NULL OR fragment_id NOT IN (SELECT value FROM json_each(@fragmentIds))';
  execute(journal, sql, { fragmentIds });
}

export function checksRunOn(journal: Journal, date: string): number {
  return selectNumbers(journal, 'SELECT runs FROM check_days WHERE date = @date', { date })[0] ?? 0;
}

export function countCheckRun(journal: Journal, date: string): void {
  execute(journal, 'INSERT INTO check_days VALUES (@date, 1) ON CONFLICT DO UPDATE SET runs = runs + 1', {
    date,
  });
}
