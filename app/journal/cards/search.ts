import { z } from 'zod';
import { withLettersSpaced } from '../../text/words.ts';
import { execute, FRAGMENT_IN_VIEW, selectAll, selectNumbers, type Journal } from '../sql.ts';
import { STORAGE } from './kinds.ts';

const MAX_RESULTS = 100;

const textRow = z.object({ text: z.string() });
const SELECT_TEXTS = `
  SELECT concat_ws(' ', title, quote ->> '$.text') AS text FROM citations JOIN notes ON notes.id = note_id
    WHERE fragment_id = @id AND role NOT IN ('named', 'hop')
  UNION SELECT coalesce(remark, '') FROM fragments WHERE id = @id
  ${[...new Set(Object.values(STORAGE))].map(({ words }) => `UNION ${words}`).join('\n')}`;

/** To be called whenever a fragment's words change. */
export function indexFragment(journal: Journal, id: number): void {
  const texts = selectAll(journal, textRow, SELECT_TEXTS, { id });
  const words = withLettersSpaced(texts.map(({ text }) => text).join('\n'));
  const sql = 'INSERT OR REPLACE INTO fragment_words (rowid, words) VALUES (CAST(@id AS INTEGER), @words)';
  execute(journal, sql, { id, words });
}

export function indexFragmentsOfNote(journal: Journal, noteId: number): void {
  const sql =
    'SELECT DISTINCT fragment_id FROM citations WHERE note_id = @noteId AND fragment_id IS NOT NULL';
  for (const id of selectNumbers(journal, sql, { noteId })) indexFragment(journal, id);
}

/** Fragments that hold every word of the query, or a word that starts so. What the user has seen comes first. */
export function searchFragmentIds(journal: Journal, folders: readonly string[], query: string): number[] {
  const terms = query.match(/[\p{L}\p{N}\p{M}]+/gu);
  if (!terms) return [];
  return selectNumbers(
    journal,
    `SELECT f.id FROM fragment_words JOIN visible_fragments AS f ON f.id = fragment_words.rowid
     WHERE fragment_words MATCH @match AND ${FRAGMENT_IN_VIEW}
     ORDER BY verdict IS 'promoted' DESC, f.id IN (SELECT fragment_id FROM showings) DESC, rank LIMIT ${MAX_RESULTS}`,
    { folders, match: terms.map((term) => `"${withLettersSpaced(term).trim()}"*`).join(' ') },
  );
}
