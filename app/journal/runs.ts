import { runSchema, type Run } from '../contract/status.ts';
import { transact, type Journal } from './open.ts';
import { execute, insert, selectAll } from './sql.ts';

/** Months of them: enough to see why something stopped. */
const RUNS_KEPT = 2000;

export function recordRun(journal: Journal, run: Run): void {
  transact(journal, () => {
    const id = insert(journal, 'INSERT INTO runs VALUES (NULL, @name, @atMs, @outcome, @reason)', run);
    execute(journal, `DELETE FROM runs WHERE id <= @id - ${RUNS_KEPT}`, { id });
  });
}

/** Newest first. */
export function recentRuns(journal: Journal, limit: number): Run[] {
  const sql = 'SELECT name, at_ms AS atMs, outcome, reason FROM runs ORDER BY id DESC LIMIT @limit';
  return selectAll(journal, runSchema, sql, { limit });
}
