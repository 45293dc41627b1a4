import { createHash } from 'node:crypto';
import { z } from 'zod';
import { checkSchema, quotedNotes, type Check, type Fragment } from '../../contract/fragment.ts';
import { execute, jsonColumn, selectNumbers, selectOne, type Journal } from '../sql.ts';

/** An answer speaks of the passages as they were, and may repeat words that have since left them. */
function basisOf(fragment: Fragment): string {
  const passages = quotedNotes(fragment).map(({ quote }) => quote.text);
  return createHash('sha1').update(JSON.stringify(passages)).digest('base64url');
}

/** Replaces the card's last one. `noteIds` are the notes that it names. */
export function saveCheck(
  journal: Journal,
  fragment: Fragment,
  check: Check,
  noteIds: readonly number[],
): void {
  const { id } = fragment;
  deleteCheck(journal, id);
  execute(journal, 'INSERT INTO checks VALUES (@id, @basis, @answer)', {
    id,
    basis: basisOf(fragment),
    answer: JSON.stringify(check),
  });
  execute(journal, 'INSERT OR IGNORE INTO check_notes SELECT @id, value FROM json_each(@noteIds)', {
    id,
    noteIds,
  });
}

const checkRow = z.object({ basis: z.string(), answer: jsonColumn(checkSchema) });

/** None once the card's passages have changed, or a note that the answer names is excluded. */
export function checkOf(journal: Journal, fragment: Fragment): Check | undefined {
  const row = selectOne(
    journal,
    checkRow,
    `SELECT basis, answer FROM checks WHERE fragment_id = @id AND NOT EXISTS (
       SELECT 1 FROM check_notes JOIN notes ON notes.id = note_id WHERE fragment_id = @id AND state = 'excluded')`,
    { id: fragment.id },
  );
  return row && row.basis === basisOf(fragment) ? row.answer : undefined;
}

export function checkedIds(journal: Journal): number[] {
  return selectNumbers(journal, 'SELECT fragment_id FROM checks');
}

export function deleteCheck(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM checks WHERE fragment_id = @id', { id });
}

export function checksRunOn(journal: Journal, date: string): number {
  return selectNumbers(journal, 'SELECT runs FROM check_days WHERE date = @date', { date })[0] ?? 0;
}

export function countCheckRun(journal: Journal, date: string): void {
  execute(journal, 'INSERT INTO check_days VALUES (@date, 1) ON CONFLICT DO UPDATE SET runs = runs + 1', {
    date,
  });
}
