import { z } from 'zod';
import { conflictVerdictSchema, type ConflictVerdict } from '../../contract/tidy.ts';
import { execute, selectAll, type Journal } from '../sql.ts';

export function saveConflictVerdict(journal: Journal, key: string, verdict: ConflictVerdict): void {
  execute(journal, 'INSERT OR REPLACE INTO conflict_verdicts VALUES (@key, @verdict)', { key, verdict });
}

export function conflictVerdicts(journal: Journal): Map<string, ConflictVerdict> {
  const row = z.object({ key: z.string(), verdict: conflictVerdictSchema });
  const rows = selectAll(journal, row, 'SELECT key, verdict FROM conflict_verdicts');
  return new Map(rows.map(({ key, verdict }) => [key, verdict]));
}
