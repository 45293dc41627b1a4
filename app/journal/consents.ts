import { z } from 'zod';
import type { Journal } from './open.ts';
import { execute, selectAll } from './sql.ts';

export function consentedHosts(journal: Journal): string[] {
  const sql = 'SELECT host FROM consents ORDER BY host';
  return selectAll(journal, z.object({ host: z.string() }), sql).map(({ host }) => host);
}

export function giveConsent(journal: Journal, host: string, atMs: number): void {
  execute(journal, 'INSERT OR IGNORE INTO consents VALUES (@host, @atMs)', { host, atMs });
}

/** False if there was none. */
export function withdrawConsent(journal: Journal, host: string): boolean {
  return execute(journal, 'DELETE FROM consents WHERE host = @host', { host }) > 0;
}
