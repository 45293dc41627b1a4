import type { Database } from 'better-sqlite3';

/** Twins are found in the notes whenever they are asked for, and so are no longer stored. */
export function dropStoredTwins(journal: Database): void {
  journal.exec(`
    DELETE FROM pairs WHERE twin;
    ALTER TABLE pairs DROP COLUMN twin;
    ALTER TABLE pairs DROP COLUMN folder_version;`);
}
