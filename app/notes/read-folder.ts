import { realpathSync, statSync } from 'node:fs';
import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import { codeOf, LullError, messageOf } from '../contract/errors.ts';
import type { NoteEdit } from '../contract/note-edit.ts';
import type { NotePage } from '../contract/note-page.ts';
import type { Work } from '../contract/work.ts';
import type { Never } from '../home/never-file.ts';
import { textsOf, type Texts } from './corpus.ts';
import type { DailyNote } from './dialects/daily-notes.ts';
import {
  dailyNoteOn,
  draftDailyEntry,
  draftNote,
  type DailyRequest,
  type NoteRequest,
} from './edit/draft-note.ts';
import { assumeEdit, draftLink, type DraftFolder, type LinkRequest } from './edit/draft.ts';
import { linkerFor, type Linker } from './edit/link-in-place.ts';
import { indexedSource, type Source } from './edit/source.ts';
import { matchesGlobsIn, tagName, type Exclusions } from './exclusion.ts';
import { digest, loadNote, troubleOf } from './files/note-file.ts';
import type { Contents } from './index/entry.ts';
import { discardCache, isDamage } from './index/cache-file.ts';
import { cacheFilesOf, discardFloors, type CacheFiles } from './index/cache-names.ts';
import { openStore, type Store } from './index/store.ts';
import { updateIndex, type Indexed } from './index/update.ts';
import { resolverOf, type Resolve } from './links/resolver.ts';
import { fingerprintOf, follow, type FollowedNote, type KnownNote } from './moves/follow.ts';
import { followNever } from './moves/never.ts';
import { pageOf } from './page/page.ts';
import { parseNote } from './parse/parse-note.ts';
import { stillHoldsFor } from './revisit.ts';
import { openVectorCache, type VectorCache } from './vector-cache.ts';

const CACHED_SOURCES = 50;

interface ReadOptions {
  readonly root: string;
  /** Null keeps the index in memory. */
  readonly indexFolder: string | null;
  readonly exclude: Exclusions;
}

/** A folder as it was when it was read. */
export interface Reading extends Texts {
  /** What `follow` recognises a note by. Holds none of its words. */
  readonly fingerprint: (path: string) => string;
  readonly follow: (known: readonly KnownNote[]) => FollowedNote[];
  readonly followNever: (list: readonly Never[]) => Never[];
  /** Whether one of the user's globs or tags matches anything here. */
  readonly hasGlobMatch: (glob: string) => boolean;
  readonly hasTagMatch: (tag: string) => boolean;
  /** A note laid out for reading, round one of its lines. */
  readonly pageOf: (path: string, line: number) => NotePage;
  readonly draftLink: (request: LinkRequest) => NoteEdit;
  readonly draftNote: (request: NoteRequest) => NoteEdit;
  readonly dailyNoteOn: (nowMs: number) => DailyNote | null;
  readonly draftDailyEntry: (request: DailyRequest) => NoteEdit;
  /** Has the drafts above go by what a note will hold once this edit is made. */
  readonly assumeEdit: (edit: NoteEdit) => void;
  readonly linkerFor: (path: string) => Linker;
  /** A note's Markdown. Null if it cannot be read, or has changed since the folder was. */
  readonly sourceOf: (path: string) => Source | null;
  readonly resolve: Resolve;
  readonly vectors: VectorCache;
  /** Null where nothing is kept. */
  readonly cacheFiles: CacheFiles | null;
  readonly compactIndex: () => void;
  /** Lets go of the index. From then on a note's passages are read from its file, and have no ages. */
  readonly close: () => void;
  /** For a closed reading: whether it is still true of these notes, and of all that it has consulted since the last call. */
  readonly stillHolds: (paths: readonly string[]) => boolean;
}

/** Reads a folder of notes, parsing only the files that have changed since the last time. */
export async function readFolder(
  { root: given, indexFolder, exclude }: ReadOptions,
  work: Work,
): Promise<Reading> {
  work.signal.throwIfAborted();
  const root = requireFolder(given);
  const cacheFiles = indexFolder === null ? null : cacheFilesOf(indexFolder, root);
  return withIndex(root, cacheFiles?.index ?? null, async (store) =>
    readingOf({ root, store, cacheFiles, indexed: await updateIndex(root, store, exclude, work) }, work),
  );
}

interface OpenIndex extends Pick<Reading, 'cacheFiles'> {
  readonly root: string;
  readonly store: Store;
  readonly indexed: Indexed;
}

async function readingOf({ root, store, cacheFiles, indexed }: OpenIndex, work: Work): Promise<Reading> {
  const resolver = resolverOf(indexed);
  /** The notes that it has been asked about since it was closed. Null while it is open. */
  let consulted: Set<string> | null = null;
  const resolve: Resolve = (pointer, from) => {
    const { paths } = resolver(pointer, from);
    for (const path of paths) consulted?.add(path);
    return paths;
  };

  function contentsInFile(path: string): Contents {
    consulted?.add(path);
    const { bytes, text } = loadNote(root, path);
    const isUnchanged = digest(bytes) === indexed.entries.get(path)?.hash;
    return { passages: isUnchanged ? parseNote(text, indexed.rules.syntax).passages : [], ages: [] };
  }

  let isDamaged = false;
  function contentsOf(path: string): Contents {
    if (consulted) return contentsInFile(path);
    try {
      return store.contentsOf(path);
    } catch (error) {
      if (!isDamage(error)) throw error;
      isDamaged = true;
      return contentsInFile(path);
    }
  }

  const folder: DraftFolder = { root, indexed, resolve, assumed: new Map() };
  const texts = await textsOf(
    { indexed, resolve, resolver, linksFile: cacheFiles?.links ?? null, contentsOf },
    work,
  );
  const isNewlyExcluded = texts.mayHaveLostNotes && store.recall('excluded') !== texts.excludedVersion;
  if (cacheFiles && isNewlyExcluded) discardFloors(cacheFiles);
  store.remember('excluded', texts.excludedVersion);
  const vectors = openVectorCache(cacheFiles?.vectors ?? null, texts);
  const sourceOf = memoize((path: string) => indexedSource(folder, path), {
    cache: new QuickLRU({ maxSize: CACHED_SOURCES }),
  });
  const holdsFor = stillHoldsFor(folder);
  return {
    ...texts,
    vectors,
    cacheFiles,
    fingerprint: (path) => fingerprintOf(indexed, path),
    follow: (known) => follow(indexed, known),
    followNever: (list) => followNever(list, root, indexed),
    hasGlobMatch(glob) {
      const matches = matchesGlobsIn(root, [glob], indexed.links);
      return indexed.entries.keys().some(matches) || indexed.skipped.some(({ path }) => matches(path));
    },
    hasTagMatch: (tag) =>
      indexed.entries
        .values()
        .some(({ facts }) => facts.kind === 'excluded' && facts.tags?.includes(tagName(tag))),
    pageOf: (path, line) => pageOf({ root, syntax: indexed.rules.syntax, texts }, path, line),
    draftLink: (request) => draftLink(folder, request),
    draftNote: (request) => draftNote(folder, request),
    dailyNoteOn: (nowMs) => dailyNoteOn(folder, nowMs),
    draftDailyEntry: (request) => draftDailyEntry(folder, request),
    assumeEdit: (edit) => assumeEdit(folder, edit),
    linkerFor: (path) => linkerFor(folder, path, contentsOf(path).passages),
    sourceOf(path) {
      consulted?.add(path);
      return sourceOf(path);
    },
    resolve,
    compactIndex() {
      store.compact();
      vectors.compact();
      if (cacheFiles) discardFloors(cacheFiles);
    },
    close() {
      vectors.close();
      store.close();
      folder.assumed.clear();
      consulted = new Set();
      if (isDamaged && cacheFiles) discardCache(cacheFiles.index);
    },
    stillHolds(paths) {
      const asked = [...new Set([...paths, ...(consulted ?? [])])];
      consulted?.clear();
      return holdsFor(asked);
    },
  };
}

function requireFolder(folder: string): string {
  try {
    if (statSync(folder).isDirectory()) return realpathSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new LullError(`Cannot find ${folder}. Is its drive connected?`);
    throw new LullError(`Cannot read ${folder}: ${troubleOf(error)}.`);
  }
  throw new LullError(`${folder} is a file, not a folder of notes.`);
}

/** Starts again, once, from an empty index if the one on disk is damaged. */
async function withIndex(
  root: string,
  file: string | null,
  read: (store: Store) => Promise<Reading>,
  mayRebuild = true,
): Promise<Reading> {
  let store: Store | undefined;
  try {
    store = openStore(file);
    return await read(store);
  } catch (error) {
    store?.close();
    if (file !== null && mayRebuild && isDamage(error)) {
      discardCache(file);
      return withIndex(root, file, read, false);
    }
    if (store && !codeOf(error)?.startsWith('SQLITE_')) throw error;
    throw new LullError(`Cannot keep the index of ${root}: ${messageOf(error)}.`, { cause: error });
  }
}
