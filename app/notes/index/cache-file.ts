import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { codeOf } from '../../contract/errors.ts';
import { removeFile } from '../../home/files.ts';

const BUSY_TIMEOUT_MS = 30_000;
/** Large enough for most notes to fit in one page. */
const PAGE_BYTES = 16_384;
/** Few pages are read twice, and the system caches the file. */
const CACHED_PAGES = 128;

interface Layout {
  /** A file of any other version is emptied, since it is only a cache. */
  readonly version: number;
  /** Drops the tables, and makes them anew. */
  readonly schema: string;
}

/** Opens an SQLite file that holds only what can be worked out again. With no file, it is kept in memory. */
export function openCache<Store>(
  file: string | null,
  { version, schema }: Layout,
  storeOver: (database: Database.Database) => Store,
): Store {
  if (file !== null) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = new Database(file ?? ':memory:', { timeout: BUSY_TIMEOUT_MS });
  try {
    // With this, and no write-ahead log, the text of a note that is excluded later leaves the disk.
    database.pragma('secure_delete = ON');
    // A cache need not wait for the disk: a kill does no harm, and what a power cut damages is rebuilt.
    database.pragma('synchronous = OFF');
    database.pragma(`page_size = ${PAGE_BYTES}`);
    database.pragma(`cache_size = ${CACHED_PAGES}`);
    const isCurrent = (): boolean => database.pragma('user_version', { simple: true }) === version;
    const create = `${schema} PRAGMA user_version = ${version};`;
    if (!isCurrent()) database.transaction(() => isCurrent() || database.exec(create)).immediate();
    return storeOver(database);
  } catch (error) {
    database.close();
    throw error;
  }
}

export function isDamage(error: unknown): boolean {
  return error instanceof SyntaxError || /^SQLITE_(?:CORRUPT|NOTADB|ERROR)/.test(codeOf(error) ?? '');
}

export function discardCache(file: string): void {
  for (const part of [`${file}-journal`, file]) removeFile(part);
}
