import { z } from 'zod';
import type { Journal } from './open.ts';
import { execute, selectOne } from './sql.ts';

const nightRow = z.object({
  outcome: z.enum(['done', 'stopped', 'failed']),
  failures: z.number(),
  atMs: z.number(),
});
export type UnattendedNight = z.infer<typeof nightRow>;

/** How the last unattended run of a night ended, or null if there has been none. */
export function unattendedNight(journal: Journal, date: string): UnattendedNight | null {
  const sql = 'SELECT outcome, failures, at_ms AS atMs FROM unattended_nights WHERE date = @date';
  return selectOne(journal, nightRow, sql, { date });
}

export function saveUnattendedNight(journal: Journal, date: string, night: UnattendedNight): void {
  const sql = 'INSERT OR REPLACE INTO unattended_nights VALUES (@date, @outcome, @failures, @atMs)';
  execute(journal, sql, { date, ...night });
}
