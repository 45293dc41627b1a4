import { IS_DEFERRED } from '../cards/waiting.ts';
import { FRAGMENT_IN_VIEW, selectNumbers, type Journal } from '../sql.ts';

const ANSWERS = `visible_fragments AS f WHERE ${FRAGMENT_IN_VIEW} AND (
  kind = 'question' OR f.id IN (SELECT fragment_id FROM resonances WHERE found_by = 'writing'))`;

/** The answers that the user has put off until the morning of `date`. No other answer waits for a morning. */
export function deferredAnswerIds(journal: Journal, folders: readonly string[], date: string): number[] {
  const sql = `SELECT f.id FROM ${ANSWERS} AND verdict IS NULL AND retired IS NULL AND ${IS_DEFERRED} ORDER BY f.id`;
  return selectNumbers(journal, sql, { folders, date });
}

export function countAnswersOn(journal: Journal, folders: readonly string[], date: string): number {
  const sql = `SELECT count(*) FROM ${ANSWERS} AND f.id IN (SELECT fragment_id FROM showings WHERE date = @date)`;
  return selectNumbers(journal, sql, { folders, date })[0] ?? 0;
}
