import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Never } from '../../home/never-file.ts';
import type { Indexed } from '../index/update.ts';
import { fingerprintOf, follow } from './follow.ts';
import { parseTrace } from './trace.ts';

/**
 * The list after following each entry's note into the folder that was just read. One that turns up from another
 * folder, which may have been renamed or only be unplugged, gets a second entry with the same id.
 */
export function followNever(list: readonly Never[], root: string, indexed: Indexed): Never[] {
  const ownIds = new Set(list.filter(({ folder }) => folder === root).map(({ id }) => id));
  return list.flatMap((entry) => {
    if (entry.folder === root) return followOwn(entry, indexed);
    if (ownIds.has(entry.id) || existsSync(join(entry.folder, entry.note))) return entry;
    const arrived = findArrived(entry, root, indexed);
    if (arrived) ownIds.add(entry.id);
    return arrived ? [entry, arrived] : entry;
  });
}

function followNote(entry: Never, indexed: Indexed): Never {
  const [found] = follow(indexed, [{ ...entry, path: entry.note, state: 'present' }]);
  return found ? { ...entry, note: found.path, fingerprint: found.fingerprint, isLost: found.isLost } : entry;
}

/** A subfolder is known by one of its notes, which shows where it has gone once nothing is left in its place. */
function followOwn(entry: Never, indexed: Indexed): Never {
  const followed = followNote(entry, indexed);
  const { subfolder } = entry;
  if (subfolder === null || (!followed.isLost && followed.note.startsWith(`${subfolder}/`))) return followed;
  const [left] = notesIn(subfolder, indexed);
  if (left !== undefined)
    return { ...entry, note: left, fingerprint: fingerprintOf(indexed, left), isLost: false };

  const renamed = followed.isLost ? null : subfolderAfter(entry, followed.note);
  const { seenMs } = parseTrace(entry.fingerprint);
  // Its last note may also have been moved into a subfolder that was there all along.
  const isNew = (path: string): boolean => (indexed.entries.get(path)?.arrivedMs ?? 0) > seenMs;
  return renamed !== null && notesIn(renamed, indexed).every(isNew)
    ? { ...followed, subfolder: renamed }
    : entry;
}

function findArrived(entry: Never, root: string, indexed: Indexed): Never | null {
  // Marked as lost, it is known only by its file or its text, and not by its path alone.
  const fingerprint = JSON.stringify({ ...parseTrace(entry.fingerprint), isLost: true });
  const found = followNote({ ...entry, folder: root, fingerprint }, indexed);
  if (found.isLost) return null;
  if (entry.subfolder === null) return found;
  const subfolder = subfolderAfter(entry, found.note);
  const isNamesake = subfolder !== null && posix.basename(subfolder) === posix.basename(entry.subfolder);
  return isNamesake ? { ...found, subfolder } : null;
}

/** The subfolder that has an entry's note at the same place within it, now that the note is at `path`. */
function subfolderAfter({ subfolder, note }: Never, path: string): string | null {
  const within = note.slice(subfolder?.length);
  return within !== '' && path.endsWith(within) ? path.slice(0, -within.length) : null;
}

function notesIn(subfolder: string, { entries }: Indexed): string[] {
  return [...entries.keys()].filter((path) => path.startsWith(`${subfolder}/`));
}
