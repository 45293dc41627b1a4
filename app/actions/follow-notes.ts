import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Retirement } from '../contract/fragment.ts';
import type { Graph } from '../contract/graph.ts';
import { knownFolders, findFolder, moveFolder } from '../journal/folders.ts';
import { knownNotes, updateNote, type KnownNote } from '../journal/notes.ts';
import { transact, type Journal } from '../journal/open.ts';
import { pendingPairs, setRetired } from '../journal/resonances.ts';
import { indexFragmentsOfNote } from '../journal/search.ts';
import { matchesGlobs, relativeGlobs } from '../notes/exclusion.ts';
import type { Reading } from '../notes/read-folder.ts';

const FIELDS = ['path', 'title', 'fingerprint', 'state'] as const;

/** Of the notes that have a history, the share that must turn up in a new folder for it to be the old one. */
const SAME_FOLDER_SHARE = 0.8;

/**
 * Gives a newly chosen folder the history of one that has vanished, if it holds the same notes. A folder whose
 * parent has gone too is more likely on an unplugged drive, and keeps its own.
 */
export function followFolder(journal: Journal, root: string, reading: Reading): void {
  if (findFolder(journal, root) !== null) return;
  const moved = knownFolders(journal).find(({ id, path, adHoc }) => {
    if (adHoc || existsSync(path) || !existsSync(dirname(path))) return false;
    const known = knownNotes(journal, id).filter(({ state }) => state === 'present');
    const found = reading.follow(known).filter(({ state }) => state === 'present' || state === 'excluded');
    return found.length > known.length * SAME_FOLDER_SHARE;
  });
  if (moved) moveFolder(journal, moved.id, root);
}

/** Tells the journal where its notes are now, so that their history moves with them. */
export function followNotes(journal: Journal, folderId: number, reading: Reading): void {
  const known = knownNotes(journal, folderId);
  const found = new Map(reading.follow(known).map((note) => [note.id, note]));
  const changes = known.flatMap((before) => {
    const now = found.get(before.id);
    const after: KnownNote = { ...before, ...now, title: now?.title ?? before.title };
    return FIELDS.some((field) => after[field] !== before[field]) ? [{ before, after }] : [];
  });
  transact(journal, () => {
    for (const { before, after } of changes) {
      updateNote(journal, after);
      if (after.title !== before.title) indexFragmentsOfNote(journal, after.id);
    }
  });
}

/** A glob needs no file to apply, so it also reaches back in the folders that were not read just now. */
export function excludeUnreadNotes(
  journal: Journal,
  readFolderIds: readonly number[],
  globs: readonly string[],
): void {
  if (globs.length === 0) return;
  transact(journal, () => {
    for (const { id, path } of knownFolders(journal).filter((folder) => !readFolderIds.includes(folder.id))) {
      const isExcluded = matchesGlobs(relativeGlobs(globs, path));
      for (const note of knownNotes(journal, id)) {
        if (note.state !== 'excluded' && isExcluded(note.path))
          updateNote(journal, { ...note, state: 'excluded' });
      }
    }
  });
}

/** Retires pending pairs that the user has linked or whose note is gone, and revives them if that is taken back. */
export function retirePairs(journal: Journal, folderId: number, graph: Graph): void {
  const pending = pendingPairs(journal, folderId);
  const ends = new Set(pending.flatMap(({ from, to }) => [from, to]));
  const keyOf = (first: string, second: string): string => [first, second].sort().join('\0');
  const linked = new Set<string>();
  for (const link of graph.links) {
    const [from, to] = [graph.notes[link.from]?.path ?? '', graph.notes[link.to]?.path ?? ''];
    if (ends.has(from) && ends.has(to)) linked.add(keyOf(from, to));
  }
  transact(journal, () => {
    for (const { id, from, to, gone, retired } of pending) {
      const reason: Retirement | null = gone ? 'gone' : linked.has(keyOf(from, to)) ? 'linked' : null;
      if (reason !== retired) setRetired(journal, id, reason);
    }
  });
}
