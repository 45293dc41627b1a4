import { z } from 'zod';
import type { Journal } from './open.ts';
import { execute, selectAll } from './sql.ts';

function dates(journal: Journal, condition: string, folder: string | null): string[] {
  const sql = `SELECT date FROM log_days WHERE ${condition} ORDER BY date DESC`;
  return selectAll(journal, z.object({ date: z.string() }), sql, { folder }).map(({ date }) => date);
}

/** Days whose dream-log is behind the journal: in `copyFolder`, or with null in the data folder. Newest first. */
export function staleLogDays(journal: Journal, copyFolder: string | null): string[] {
  return copyFolder === null
    ? dates(journal, 'own_revision IS NOT revision', null)
    : dates(journal, 'copy_revision IS NOT revision OR copy_folder IS NOT @folder', copyFolder);
}

export function markLogWritten(journal: Journal, date: string, copyFolder: string | null): void {
  const change =
    copyFolder === null ? 'own_revision = revision' : 'copy_revision = revision, copy_folder = @copyFolder';
  execute(journal, `UPDATE log_days SET ${change} WHERE date = @date`, { date, copyFolder });
}
