import { z } from 'zod';
import { pushStep } from './undo-steps.ts';
import { execute, selectAll, transact, type Journal } from '../sql.ts';

export function addDismissal(journal: Journal, itemId: string, key: string): void {
  transact(journal, () => {
    const sql = 'INSERT OR IGNORE INTO tidy_dismissals VALUES (@key, @itemId)';
    if (execute(journal, sql, { key, itemId }) > 0)
      pushStep(journal, { kind: 'dismissal', dismissalKey: key });
  });
}

/** Its undo step goes with it. */
export function removeDismissal(journal: Journal, key: string): void {
  execute(journal, 'DELETE FROM tidy_dismissals WHERE key = @key', { key });
}

export function dismissedKeys(journal: Journal): Set<string> {
  const rows = selectAll(journal, z.object({ key: z.string() }), 'SELECT key FROM tidy_dismissals');
  return new Set(rows.map(({ key }) => key));
}
