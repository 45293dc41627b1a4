import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { z } from 'zod';
import { LullError } from '../contract/errors.ts';
import { migrations } from './migrations/index.ts';

export type Journal = Database.Database;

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
    journal.pragma(`user_version = ${migrations.length}`);
  });
}

/** Takes the write lock at once, so that what `work` reads is still true when it writes. */
export function transact<T>(journal: Journal, work: () => T): T {
  return journal.transaction(work).immediate();
}
