import type { Skipped } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import type { Rules } from '../dialects/rules.ts';
import type { Exclusions, Links } from '../exclusion.ts';
import { limitYoungHeap } from '../files/heap.ts';
import { pace } from '../files/pace.ts';
import { byPath } from '../files/paths.ts';
import type { NoteFile } from '../files/scan.ts';
import { arrowsIn, type Arrow } from '../links/canvas.ts';
import { knownAges, type Entry, type KnownAges } from './entry.ts';
import { NO_PASSAGES } from './packing.ts';
import type { ParseRequest, ParseResult } from './parse-file.ts';
import { parseFiles, threadsFor } from './parse-pool.ts';
import { isCurrent, isOfOlderParser, parserOf, renewed, restamped, type Reader } from './read-entry.ts';
import { screenOf, type Screen } from './screen.ts';
import { stampOf } from './stamp.ts';
import type { Change, Store } from './store.ts';
import { surveyFolder, unavailableIn } from './survey.ts';

/** A folder as the index has it, once that is up to date. */
export interface Indexed {
  readonly rules: Rules;
  readonly screen: Screen;
  /** In the order of their paths. Includes the kept copies of files that are unavailable. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly links: Links;
  readonly arrows: readonly Arrow[];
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
  limitYoungHeap(store.size());
  const entries = store.entries();
  const isFirstRead = store.recall('read through') === undefined;
  const nowMs = Date.now();
  const survey = await surveyFolder(root, [...entries.keys()], store, work);
  const { rules, files, links, skipped } = survey;
  const screen = screenOf(root, exclude, survey);
  const isOffline = unavailableIn(skipped);
  const keepsCopy = (entry: Entry): boolean => isOffline(entry.path) && !isOfOlderParser(entry);
  const gone = [...entries.values()]
    .filter((entry) => !files.has(entry.path) && !keepsCopy(entry))
    .map(({ path }) => path);
  let moving: KnownAges | undefined;
  const movingAges = (): KnownAges => (moving ??= knownAges(outdated.values().flatMap(store.agesOf)));
  const reader: Reader = {
    store,
    rules,
    parser: parserOf(rules),
    screen,
    nowMs,
    isFirstRead,
    movingAges,
  };
  const stale = new Map<string, NoteFile>();
  for (const file of files.values()) {
    const entry = entries.get(file.path);
    if (entry?.stamp !== stampOf(file) || !isCurrent(entry, reader)) stale.set(file.path, file);
  }
  const outdated = [...gone, ...stale.keys().filter((path) => entries.has(path))];

  sealNewlyExcluded(entries, reader);
  const unreadable = await readAll(root, stale, entries, reader, work);
  // Only now, so that a read that is stopped and resumed still knows the words of a renamed note.
  store.remove(gone);
  for (const path of gone) entries.delete(path);
  if (entries.size > 0) store.remember('read through', 'yes');
  const canvases = survey.canvases.filter((path) => screen.whyExcluded(path) === undefined);
  const arrows = arrowsIn(root, canvases, (trouble) => unreadable.push(trouble));

  return {
    rules,
    screen,
    entries: inPathOrder(entries),
    links,
    arrows,
    skipped: [...skipped, ...unreadable],
    isUnavailable: unavailableIn([...skipped, ...unreadable]),
    readMs: nowMs,
    latestArrivalMs: entries.values().reduce((latest, { arrivedMs }) => Math.max(latest, arrivedMs), 0),
  };
}

function inPathOrder(entries: ReadonlyMap<string, Entry>): Map<string, Entry> {
  const sorted = new Map<string, Entry>();
  for (const entry of [...entries.values()].sort(byPath)) sorted.set(entry.path, entry);
  return sorted;
}

/** Gives the files that could not be read. */
async function readAll(
  root: string,
  files: ReadonlyMap<string, NoteFile>,
  entries: Map<string, Entry>,
  reader: Reader,
  work: Work,
): Promise<Skipped[]> {
  if (files.size === 0) return [];
  const requests = Array.from(files.values(), ({ path, size }): ParseRequest => {
    const before = entries.get(path);
    return { path, size, knownHash: before && isCurrent(before, reader) ? before.hash : undefined };
  });
  const unreadable: Skipped[] = [];
  const changes: Change[] = [];

  function take(result: ParseResult): void {
    const { path } = result;
    if (result.kind === 'unavailable')
      return void unreadable.push({ path, reason: result.reason, kind: result.kind });
    const [file, before] = [files.get(path), entries.get(path)];
    const change =
      file &&
      (result.kind === 'read'
        ? renewed(file, result, before, reader)
        : before && restamped(file, before, reader));
    if (!change) return;
    changes.push(change);
    entries.set(path, change.entry);
  }

  const { isDue, rest } = pace(work, 'Reading notes');
  let done = 0;
  await rest(done, files.size);
  const settings = { root, syntax: reader.rules.syntax };
  for await (const result of parseFiles(requests, settings, threadsFor(requests, work), work.signal)) {
    take(result);
    if (++done < files.size && !isDue()) continue;
    reader.store.save(changes.splice(0));
    await rest(done, files.size);
  }
  return unreadable;
}

/** Needs no file, so that an exclusion also reaches the kept copy of a note that is unavailable. */
function sealNewlyExcluded(entries: Map<string, Entry>, { store, screen }: Reader): void {
  const changes: Change[] = [];
  for (const entry of entries.values()) {
    const { path, facts } = entry;
    const reason = facts.kind === 'note' ? screen.whyExcluded(path, facts.tags) : undefined;
    if (facts.kind !== 'note' || reason === undefined) continue;
    const sealed = { ...entry, facts: screen.seal(path, facts, reason) };
    entries.set(path, sealed);
    changes.push({ entry: sealed, contents: { ages: store.agesOf(path), passages: NO_PASSAGES } });
  }
  store.save(changes);
}
