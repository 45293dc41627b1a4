import type { Database } from 'better-sqlite3';
import { openCache } from './cache-file.ts';
import type { Age, Contents, Entry } from './entry.ts';
import { NO_PASSAGES, packAges, unpackAges, unpackPassages, type PackedPassages } from './packing.ts';

const VERSION = 4;

const SCHEMA = `
DROP TABLE IF EXISTS entries;
DROP TABLE IF EXISTS contents;
DROP TABLE IF EXISTS memos;
CREATE TABLE entries (path TEXT PRIMARY KEY, entry TEXT NOT NULL) STRICT;
CREATE TABLE contents (path TEXT PRIMARY KEY, ages BLOB NOT NULL, passages TEXT NOT NULL) STRICT;
CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`;

/** Without `contents`, the file was only touched. */
export interface Change {
  readonly entry: Entry;
  readonly contents?: { readonly ages: readonly Age[]; readonly passages: PackedPassages };
}

/** One folder's index. Every call is one short transaction, so that several processes can share it. */
export interface Store {
  readonly size: () => number;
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

/** Entries are fetched this many to a row, since a row costs more than parsing the entry in it. */
const BATCH_ENTRIES = 256;

type ContentsRow = { ages: Buffer; passages: string };

/** With no file, the index is kept in memory. */
export function openStore(file: string | null): Store {
  return openCache(file, { version: VERSION, schema: SCHEMA }, storeOver);
}

function storeOver(database: Database): Store {
  const selectEntries = database
    .prepare<[number, number], string | null>(
      "SELECT '[' || group_concat(entry) || ']' FROM entries WHERE rowid BETWEEN ? AND ?",
    )
    .pluck();
  const selectLastRow = database.prepare<[], number | null>('SELECT max(rowid) FROM entries').pluck();
  const selectCount = database.prepare<[], number>('SELECT count(*) FROM entries').pluck();
  const selectAges = database.prepare<[string], Buffer>('SELECT ages FROM contents WHERE path = ?').pluck();
  const selectContents = database.prepare<[string], ContentsRow>(
    'SELECT ages, passages FROM contents WHERE path = ?',
  );
  const selectMemo = database.prepare<[string], string>('SELECT value FROM memos WHERE key = ?').pluck();
  const putEntry = database.prepare(
    'INSERT INTO entries VALUES (?, ?) ON CONFLICT DO UPDATE SET entry = excluded.entry',
  );
  const putContents = database.prepare('REPLACE INTO contents VALUES (?, ?, ?)');
  const putMemo = database.prepare('REPLACE INTO memos VALUES (?, ?)');
  const restamp = database.prepare(
    "UPDATE entries SET entry = json_set(entry, '$.stamp', ?) WHERE path = ? AND entry ->> 'hash' = ?",
  );
  const deletions = ['entries', 'contents'].map((table) =>
    database.prepare(`DELETE FROM ${table} WHERE path = ?`),
  );

  function put({ entry, contents }: Change): void {
    const { path, stamp, hash } = entry;
    if (!contents) return void restamp.run(stamp, path, hash);
    putEntry.run(path, JSON.stringify(entry));
    putContents.run(path, packAges(contents.ages), contents.passages);
  }

  function forAll<T>(items: readonly T[], write: (item: T) => void): void {
    if (items.length > 0) database.transaction(() => items.forEach(write)).immediate();
  }

  return {
    size: () => selectCount.get() ?? 0,
    entries: database.transaction(() => {
      const entries = new Map<string, Entry>();
      for (let last = selectLastRow.get() ?? 0, row = 0; row <= last; row += BATCH_ENTRIES) {
        const batch = JSON.parse(selectEntries.get(row, row + BATCH_ENTRIES - 1) ?? '[]') as Entry[];
        for (const entry of withRepeatsShared(batch)) entries.set(entry.path, entry);
      }
      return entries;
    }),
    agesOf: (path) => unpackAges(selectAges.get(path) ?? Buffer.of()),
    contentsOf(path) {
      const { ages = Buffer.of(), passages = NO_PASSAGES } = selectContents.get(path) ?? {};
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

const NO_TAGS: readonly string[] = [];

/** JSON gives every entry its own copy of what most of them have in common. */
function withRepeatsShared(entries: Entry[]): Entry[] {
  const parser = entries[0]?.parser;
  for (const entry of entries) {
    if (entry.parser === parser) Object.assign(entry, { parser });
    if (entry.facts.kind === 'note' && entry.facts.tags.length === 0)
      Object.assign(entry.facts, { tags: NO_TAGS });
  }
  return entries;
}
