import type { Journal } from './open.ts';
import { selectNumbers } from './sql.ts';

// Counters that move when the journal is written to. Reading them reads no table.

export function changesByOthers(journal: Journal): number {
  return selectNumbers(journal, 'PRAGMA data_version')[0] ?? 0;
}

export function changesByUs(journal: Journal): number {
  return selectNumbers(journal, 'SELECT total_changes()')[0] ?? 0;
}
