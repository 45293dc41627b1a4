import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Retirement } from '../../contract/fragment.ts';
import type { Graph } from '../../contract/graph.ts';
import { pendingPairs, setRetired } from '../../journal/cards/resonances.ts';
import { indexFragmentsOfNote } from '../../journal/cards/search.ts';
import { hasHistory, knownFolders } from '../../journal/notes/folders.ts';
import { knownNotes, updateNote, type StoredNote } from '../../journal/notes/notes.ts';
import { transact, type Journal } from '../../journal/sql.ts';
import { pathExclusion, type Exclusions } from '../../notes/exclusion.ts';
import { stemOf } from '../../notes/files/paths.ts';
import type { Reading } from '../../notes/read-folder.ts';

const FIELDS = ['path', 'title', 'fingerprint', 'state'] as const;

/** Of the notes that have a history, the share that must turn up in a new folder for it to be the old one. */
const SAME_FOLDER_SHARE = 0.8;

/**
 * The vanished folder, if any, that `root` is under a new name. The very same files prove that. Copies of them
 * count only where the user has chosen the new folder, and the old one cannot be merely on an unplugged drive.
 */
export function findFormerFolder(
  journal: Journal,
  root: string,
  reading: Reading,
  chosen: readonly string[],
): { readonly id: number; readonly path: string } | undefined {
  if (hasHistory(journal, root)) return undefined;
  return knownFolders(journal).find(({ id, path, adHoc }) => {
    if (existsSync(path)) return false;
    const known = knownNotes(journal, id).filter(({ state }) => state === 'present');
    const found = reading.follow(known).filter(({ isLost, state }) => !isLost && state !== 'unavailable');
    if (found.filter(({ isSameFile }) => isSameFile).length > known.length / 2) return true;
    const mayBeUnplugged = !existsSync(dirname(path)) && chosen.includes(path);
    return (
      !adHoc && chosen.includes(root) && !mayBeUnplugged && found.length > known.length * SAME_FOLDER_SHARE
    );
  });
}

/** Tells the journal where its notes are now, so that their history moves with them. Says whether any is newly excluded. */
export function followNotes(journal: Journal, folderId: number, reading: Reading): boolean {
  const known = knownNotes(journal, folderId);
  const found = reading.follow(known);
  return updateNotes(
    journal,
    known.map((before, at) => {
      const { path, fingerprint, state, title } = found[at] ?? before;
      // A title is one of the note's words, and goes when they do.
      const after = {
        path,
        fingerprint,
        state,
        title: title ?? (state === 'unavailable' ? before.title : stemOf(path)),
      };
      return { before, after: { ...before, ...after } };
    }),
  );
}

/** A glob or a "never" needs no file to apply, so it also reaches back in the folders that were not read just now. */
export function excludeUnreadNotes(
  journal: Journal,
  readFolderIds: readonly number[],
  exclusions: Exclusions,
): boolean {
  if (exclusions.globs.length + exclusions.never.length === 0) return false;
  const unread = knownFolders(journal).filter(({ id }) => !readFolderIds.includes(id));
  const changes = unread.flatMap(({ id, path }) => {
    const whyExcluded = pathExclusion(path, exclusions);
    return knownNotes(journal, id)
      .filter((note) => whyExcluded(note.path) !== undefined)
      .map((before) => ({
        before,
        after: { ...before, state: 'excluded' as const, title: stemOf(before.path) },
      }));
  });
  return updateNotes(journal, changes);
}

/** Says whether any of them is newly excluded. */
export function updateNotes(
  journal: Journal,
  notes: readonly { before: StoredNote; after: StoredNote }[],
): boolean {
  const changes = notes.filter(({ before, after }) => FIELDS.some((field) => after[field] !== before[field]));
  transact(journal, () => {
    for (const { before, after } of changes) {
      updateNote(journal, after);
      if (after.title !== before.title) indexFragmentsOfNote(journal, after.id);
    }
  });
  return changes.some(({ before, after }) => after.state === 'excluded' && before.state !== 'excluded');
}

/** Retires pending pairs that the user has linked or whose note is gone, and revives them if that is taken back. */
export function retirePairs(journal: Journal, folderId: number, graph: Graph): void {
  const pending = pendingPairs(journal, folderId);
  const ends = new Set(pending.flatMap(({ from, to }) => [from, to]));
  const endAt = graph.notes.map(({ path }) => (ends.has(path) ? path : undefined));
  const keyOf = (first: string, second: string): string => [first, second].sort().join('\0');
  const linked = new Set<string>();
  for (const link of graph.links) {
    const from = endAt[link.from];
    const to = endAt[link.to];
    if (from !== undefined && to !== undefined) linked.add(keyOf(from, to));
  }
  transact(journal, () => {
    for (const { id, from, to, toFolder, gone, retired } of pending) {
      const isLinked = toFolder === folderId && linked.has(keyOf(from, to));
      const reason: Retirement | null = gone ? 'gone' : isLinked ? 'linked' : null;
      if (reason !== retired) setRetired(journal, id, reason);
    }
  });
}
