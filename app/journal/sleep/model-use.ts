import { z } from 'zod';
import { costSchema, type Cost } from '../../contract/model.ts';
import { execute, selectAll, selectOne, type Journal } from '../sql.ts';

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

export function costOn(journal: Journal, date: string): Cost {
  const sql = 'SELECT tokens, seconds FROM model_costs WHERE date = @date';
  return selectOne(journal, costSchema, sql, { date }) ?? { tokens: 0, seconds: 0 };
}

/** A negative cost gives back what was booked and not used. */
export function addCost(journal: Journal, date: string, cost: Cost): void {
  execute(
    journal,
    `INSERT INTO model_costs VALUES (@date, @tokens, @seconds)
     ON CONFLICT DO UPDATE SET tokens = tokens + @tokens, seconds = seconds + @seconds`,
    { date, ...cost },
  );
}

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
