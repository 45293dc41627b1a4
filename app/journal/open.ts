import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { z } from 'zod';
import { LullError } from '../contract/errors.ts';
import { indexFragment } from './cards/search.ts';
import { migrations } from './migrations/index.ts';
import { selectNumbers, transact, type Journal } from './sql.ts';

/** Far longer than any transaction, none of which spans parsing or inference. */
const BUSY_TIMEOUT_MS = 15_000;

export function versionOf(journal: Journal): number {
  return z.number().parse(journal.pragma('user_version', { simple: true }));
}

/** Opens a journal, or `:memory:`, and brings it to the current version. */
export function openJournal(file: string): Journal {
  const journal = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    // Before any pragma that writes, so that a newer journal stays untouched.
    if (versionOf(journal) > migrations.length) {
      throw new LullError(
        `${file} was written by a newer Lull. It has not been touched; update Lull to open it.`,
      );
    }
    // Only a backup has no write-ahead log. A consent in it may have been withdrawn since, and its leases are over.
    if (versionOf(journal) > 0 && journal.pragma('journal_mode', { simple: true }) !== 'wal') {
      journal.exec('DELETE FROM consents; DELETE FROM leases');
    }
    journal.pragma('journal_mode = WAL');
    journal.pragma('synchronous = FULL');
    journal.pragma('checkpoint_fullfsync = ON');
    journal.pragma('foreign_keys = ON');
    // What the user has Lull forget must not linger in free pages.
    journal.pragma('secure_delete = ON');
    if (versionOf(journal) < migrations.length) migrate(journal);
    return journal;
  } catch (error) {
    journal.close();
    throw error;
  }
}

function migrate(journal: Journal): void {
  transact(journal, () => {
    // Read again under the lock: another process may have just migrated.
    for (const step of migrations.slice(versionOf(journal)))
      step(journal, join(dirname(journal.name), 'never.json'));
    // The search index is derived, and its words may be split otherwise now.
    for (const id of selectNumbers(journal, 'SELECT id FROM fragments')) indexFragment(journal, id);
    journal.pragma(`user_version = ${migrations.length}`);
  });
}

// Counters that move when the journal is written to. Reading them reads no table.

export function changesByOthers(journal: Journal): number {
  return selectNumbers(journal, 'PRAGMA data_version')[0] ?? 0;
}

export function changesByUs(journal: Journal): number {
  return selectNumbers(journal, 'SELECT total_changes()')[0] ?? 0;
}
