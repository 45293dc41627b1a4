import { LullError } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { recognise } from '../dialects/recognise.ts';
import type { Rules } from '../dialects/rules.ts';
import { settingsReader } from '../dialects/vault.ts';
import type { Exclusions } from '../exclusion.ts';
import { troubleOf } from '../file-trouble.ts';
import { byPath } from '../names.ts';
import { backupsAmong } from '../not-memory.ts';
import { pace } from '../pace.ts';
import { scanFolder, type NoteFile, type Scan } from '../scan.ts';
import { knownAges, type KnownAges } from './ages.ts';
import type { Entry } from './entry.ts';
import { isCurrent, readEntry, stampOf, type Reader } from './read-entry.ts';
import { screenOf, type Screen } from './screen.ts';
import type { Change, Store } from './store.ts';

/** A folder as the index has it, once that is up to date. */
export interface Indexed {
  readonly rules: Rules;
  readonly screen: Screen;
  /** In the order of their paths. Includes the kept copies of files that are unavailable. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly files: ReadonlyMap<string, NoteFile>;
  /** What was left out without being read. */
  readonly skipped: readonly Skipped[];
  /** Whether a path is unavailable, or lies in a folder that is. */
  readonly isUnavailable: (path: string) => boolean;
  readonly readMs: number;
  readonly latestArrivalMs: number;
}

/** Brings the index up to date. What it has saved when it is stopped need not be read again. */
export async function updateIndex(
  root: string,
  store: Store,
  exclude: Exclusions,
  work: Work,
): Promise<Indexed> {
  const entries = store.entries();
  const isFirstRead = store.recall('read through') === undefined;
  const nowMs = Date.now();
  const scan = await scanFolder(root, work);
  const skipped = [...scan.skipped, ...emptiedMounts(scan, store)];
  const paths = scan.files.map(({ path }) => path);
  if (paths.length === 0 && entries.size > 0 && !skipped.some(({ kind }) => kind === 'unavailable')) {
    throw new LullError(`${root} is empty, though it held notes before. Is its drive connected?`);
  }

  const offline = skipped.filter(({ kind }) => kind === 'unavailable').map(({ path }) => path);
  const isOffline = liesIn(offline);
  const kept = [...entries.keys()].filter(isOffline);
  const settings = settingsReader(store, (trouble) => skipped.push(trouble));
  const { rules, ignores, excludes } = recognise(root, [...paths, ...kept], settings);
  const backups = backupsAmong(paths);
  const files = new Map<string, NoteFile>();
  for (const file of scan.files) {
    const reason = backups.has(file.path) ? 'a backup' : ignores(file.path);
    if (reason === undefined) files.set(file.path, file);
    else skipped.push({ path: file.path, reason, kind: 'ignored' });
  }

  const gone = [...entries.keys()].filter((path) => !files.has(path) && !isOffline(path));
  const screen = screenOf(root, exclude, excludes);
  let moving: KnownAges | undefined;
  const movingAges = (): KnownAges =>
    (moving ??= knownAges(
      [...gone, ...stale.map(({ path }) => path)]
        .values()
        .filter((path) => entries.has(path))
        .flatMap(store.agesOf),
    ));
  const reader: Reader = { root, store, rules, screen, nowMs, isFirstRead, movingAges };
  const stale = [...files.values()].filter((file) => {
    const entry = entries.get(file.path);
    return !entry || entry.stamp !== stampOf(file) || !isCurrent(entry, reader);
  });

  sealNewlyExcluded(entries, reader);
  const unreadable = await readAll(stale, entries, reader, work);
  // Only now, so that a read that is stopped and resumed still knows the words of a renamed note.
  store.remove(gone);
  for (const path of gone) entries.delete(path);
  if (entries.size > 0) store.remember('read through', 'yes');
  return {
    rules,
    screen,
    entries: new Map([...entries.values()].sort(byPath).map((entry) => [entry.path, entry])),
    files,
    skipped: [...skipped, ...unreadable],
    isUnavailable: liesIn([...offline, ...unreadable.map(({ path }) => path)]),
    readMs: nowMs,
    latestArrivalMs: entries.values().reduce((latest, { arrivedMs }) => Math.max(latest, arrivedMs), 0),
  };
}

/** Gives the files that could not be read. */
async function readAll(
  files: readonly NoteFile[],
  entries: Map<string, Entry>,
  reader: Reader,
  work: Work,
): Promise<Skipped[]> {
  const { isDue, rest } = pace(work, 'Reading notes');
  const unreadable: Skipped[] = [];
  const changes: Change[] = [];
  for (const [done, file] of files.entries()) {
    if (done === 0 || isDue()) {
      reader.store.save(changes.splice(0));
      await rest(done, files.length);
    }
    try {
      const change = readEntry(file, entries.get(file.path), reader);
      changes.push(change);
      entries.set(file.path, change.entry);
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      unreadable.push({ path: file.path, reason: troubleOf(error), kind: 'unavailable' });
    }
  }
  reader.store.save(changes);
  if (files.length > 0) await rest(files.length, files.length);
  return unreadable;
}

/** Needs no file, so that an exclusion also reaches the kept copy of a note that is unavailable. */
function sealNewlyExcluded(entries: Map<string, Entry>, { store, screen }: Reader): void {
  const changes: Change[] = [];
  for (const { facts, ...rest } of entries.values()) {
    const reason = facts.kind === 'note' ? screen.whyExcluded(rest.path, facts.tags) : undefined;
    if (facts.kind !== 'note' || reason === undefined) continue;
    const entry = { ...rest, facts: screen.seal(rest.path, facts.keys, reason) };
    entries.set(entry.path, entry);
    changes.push({ entry, contents: { ages: store.agesOf(entry.path), passages: [] } });
  }
  store.save(changes);
}

/** Subfolders that were another drive and held notes, and that are now there but hold none. */
function emptiedMounts({ files, mounts, emptyFolders }: Scan, store: Store): Skipped[] {
  const before = store.recall('mounts')?.split('\0') ?? [];
  const emptied = before.filter((path) => emptyFolders.has(path));
  const filled = mounts.filter((mount) => files.some(({ path }) => path.startsWith(`${mount}/`)));
  store.remember('mounts', [...emptied, ...filled].join('\0'));
  return emptied.map((path) => ({
    path,
    reason: 'empty, as if its drive were not connected',
    kind: 'unavailable',
  }));
}

function liesIn(places: readonly string[]): (path: string) => boolean {
  const set = new Set(places);
  const test = (path: string): boolean =>
    set.has(path) || (path.includes('/') && test(path.slice(0, path.lastIndexOf('/'))));
  return set.size === 0 ? () => false : test;
}
