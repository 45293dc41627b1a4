import type { Database } from 'better-sqlite3';
import { openCache } from './cache-file.ts';
import type { Age, Contents, Entry } from './entry.ts';
import { packAges, packPassages, unpackAges, unpackPassages } from './packing.ts';

const VERSION = 3;

const SCHEMA = `
DROP TABLE IF EXISTS entries;
DROP TABLE IF EXISTS contents;
DROP TABLE IF EXISTS memos;
CREATE TABLE entries (
  path TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  parser TEXT NOT NULL,
  hash TEXT NOT NULL,
  sketch TEXT NOT NULL,
  arrived_ms REAL NOT NULL,
  written_ms REAL NOT NULL,
  facts TEXT NOT NULL
) STRICT;
CREATE TABLE contents (path TEXT PRIMARY KEY, ages BLOB NOT NULL, passages TEXT NOT NULL) STRICT;
CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`;

/** Without `contents`, the file was only touched. */
export interface Change {
  readonly entry: Entry;
  readonly contents?: Contents;
}

/** One folder's index. Every call is one short transaction, so that several processes can share it. */
export interface Store {
  readonly entries: () => Map<string, Entry>;
  readonly agesOf: (path: string) => readonly Age[];
  readonly contentsOf: (path: string) => Contents;
  readonly save: (changes: readonly Change[]) => void;
  readonly remove: (paths: readonly string[]) => void;
  readonly recall: (key: string) => string | undefined;
  readonly remember: (key: string, value: string) => void;
  /** Writes the file anew, so that no deleted text is left in it. */
  readonly compact: () => void;
  readonly close: () => void;
}

type EntryRow = Omit<Entry, 'facts'> & { facts: string };
type ContentsRow = { ages: Buffer; passages: string };

/** With no file, the index is kept in memory. */
export function openStore(file: string | null): Store {
  return openCache(file, { version: VERSION, schema: SCHEMA }, storeOver);
}

function storeOver(database: Database): Store {
  const selectEntries = database.prepare<[], EntryRow>(
    'SELECT path, stamp, parser, hash, sketch, arrived_ms AS arrivedMs, written_ms AS writtenMs, facts FROM entries',
  );
  const selectAges = database.prepare<[string], Buffer>('SELECT ages FROM contents WHERE path = ?').pluck();
  const selectContents = database.prepare<[string], ContentsRow>(
    'SELECT ages, passages FROM contents WHERE path = ?',
  );
  const selectMemo = database.prepare<[string], string>('SELECT value FROM memos WHERE key = ?').pluck();
  const putEntry = database.prepare('REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  const putContents = database.prepare('REPLACE INTO contents VALUES (?, ?, ?)');
  const putMemo = database.prepare('REPLACE INTO memos VALUES (?, ?)');
  const restamp = database.prepare('UPDATE entries SET stamp = ? WHERE path = ? AND hash = ?');
  const deletions = ['entries', 'contents'].map((table) =>
    database.prepare(`DELETE FROM ${table} WHERE path = ?`),
  );

  function put({ entry, contents }: Change): void {
    const { path, stamp, parser, hash, sketch, arrivedMs, writtenMs, facts } = entry;
    if (!contents) return void restamp.run(stamp, path, hash);
    putEntry.run(path, stamp, parser, hash, sketch, arrivedMs, writtenMs, JSON.stringify(facts));
    putContents.run(path, packAges(contents.ages), packPassages(contents.passages));
  }

  function forAll<T>(items: readonly T[], write: (item: T) => void): void {
    if (items.length > 0) database.transaction(() => items.forEach(write)).immediate();
  }

  return {
    entries() {
      const entries = new Map<string, Entry>();
      for (const row of selectEntries.iterate())
        entries.set(row.path, { ...row, facts: JSON.parse(row.facts) as Entry['facts'] });
      return entries;
    },
    agesOf: (path) => unpackAges(selectAges.get(path) ?? Buffer.of()),
    contentsOf(path) {
      const { ages = Buffer.of(), passages = '[]' } = selectContents.get(path) ?? {};
      return { ages: unpackAges(ages), passages: unpackPassages(passages) };
    },
    save: (changes) => forAll(changes, put),
    remove: (paths) => forAll(paths, (path) => deletions.forEach((deletion) => deletion.run(path))),
    recall: (key) => selectMemo.get(key),
    remember(key, value) {
      if ((selectMemo.get(key) ?? '') !== value) putMemo.run(key, value);
    },
    compact: () => void database.exec('VACUUM'),
    close: () => void database.close(),
  };
}
