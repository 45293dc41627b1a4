import { posix } from 'node:path';
import type { NeverEntry } from '../../contract/calls/review.ts';
import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import { changeNever, neverPlaces, readNever, type Never } from '../../home/never-file.ts';
import { placeOfNote } from '../../journal/notes/notes.ts';
import { dropNeverStep, pushStep } from '../../journal/review/undo-steps.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import { excludeUnreadNotes } from '../read/follow-notes.ts';

function shown({ id, folder, subfolder, note }: Omit<Never, 'fingerprint' | 'isLost'>): NeverEntry {
  return { id, folder, path: subfolder ?? note, scope: subfolder === null ? 'note' : 'folder' };
}

/** Newest first. A note that was deleted is left out. */
export function listNever({ home, folders }: Context): NeverEntry[] {
  return readNever(home.neverFile)
    .filter(({ folder, subfolder, isLost }) => folders.includes(folder) && (subfolder !== null || !isLost))
    .map(shown)
    .reverse();
}

export function subfolderOf(note: string): string {
  if (!note.includes('/')) {
    throw new LullError(
      'This note lies at the top of its folder. To leave out all of it, remove the folder in the settings.',
    );
  }
  return posix.dirname(note);
}

/** Hides the history at once. The index and the dream-log follow when the notes are next read. */
export function addNever(context: Context, target: Omit<Never, 'id' | 'isLost'>): NeverEntry {
  const { journal, home, now } = context;
  return transact(journal, () => {
    const list = readNever(home.neverFile);
    // From the clock, so that no id in an old backup's undo steps can mean a later entry.
    const entry = { id: Math.max(now(), ...list.map(({ id }) => id + 1)), ...target, isLost: false };
    const never = neverPlaces([entry]);
    const listed = list.find((other) => neverPlaces([other])[0] === never[0]);
    if (listed) return shown(listed);
    pushStep(journal, { kind: 'never', neverId: entry.id });
    excludeUnreadNotes(journal, [], { globs: [], tags: [], never });
    changeNever(home.neverFile, () => [...list, entry]);
    return shown(entry);
  });
}

/** A card's "never". */
export function never(context: Context, { noteId, scope }: Input<'never'>): void {
  const place = placeOfNote(context.journal, noteId);
  if (!place) throw new LullError('Lull does not know that note.');
  const { root, path, fingerprint } = place;
  addNever(context, {
    folder: root,
    subfolder: scope === 'folder' ? subfolderOf(path) : null,
    note: path,
    fingerprint,
  });
}

/** The history comes back when the notes are next read. */
export function liftNever({ journal, home }: Context, { id }: Input<'liftNever'>): void {
  transact(journal, () => {
    dropNeverStep(journal, id);
    changeNever(home.neverFile, (list) => list.filter((entry) => entry.id !== id));
  });
}
