import { z } from 'zod';
import { dialectSchema } from '../../contract/graph.ts';
import { execute, insert, selectAll, selectOne, type Journal } from '../sql.ts';

const knownNoteRow = z.object({
  id: z.number(),
  path: z.string(),
  title: z.string(),
  fingerprint: z.string(),
  state: z.enum(['present', 'unavailable', 'unreadable', 'excluded', 'gone']),
  /** The version of the note that its citations were last checked against. */
  checkedVersion: z.string().nullable(),
});
export type StoredNote = z.infer<typeof knownNoteRow>;

export function knownNotes(journal: Journal, folderId: number): StoredNote[] {
  return selectAll(
    journal,
    knownNoteRow,
    'SELECT *, checked_version AS checkedVersion FROM notes WHERE folder_id = @folderId ORDER BY path',
    { folderId },
  );
}

/** Its citations are checked again if it has a new name or state. */
export function updateNote(journal: Journal, note: StoredNote): void {
  execute(
    journal,
    `UPDATE notes SET path = @path, title = @title, fingerprint = @fingerprint, state = @state,
       checked_version = iif((path, title, state) = (@path, @title, @state), checked_version, NULL) WHERE id = @id`,
    note,
  );
}

export function markChecked(journal: Journal, id: number, version: string | null): void {
  execute(journal, 'UPDATE notes SET checked_version = @version WHERE id = @id', { id, version });
}

/** The note that is at a path today. An excluded one that was deleted or replaced may have had it before. */
export function findNote(
  journal: Journal,
  folderId: number,
  path: string,
  isExcluded: boolean,
): StoredNote | null {
  return selectOne(
    journal,
    knownNoteRow,
    `SELECT *, checked_version AS checkedVersion FROM notes WHERE folder_id = @folderId AND path = @path
       AND iif(@isExcluded, id IN hidden_notes, state IN ('present', 'unavailable')) ORDER BY id DESC`,
    { folderId, path, isExcluded },
  );
}

export function addNote(journal: Journal, folderId: number, note: Omit<StoredNote, 'id'>): number {
  return insert(
    journal,
    `INSERT INTO notes (folder_id, path, title, fingerprint, state, checked_version)
     VALUES (@folderId, @path, @title, @fingerprint, @state, @checkedVersion)`,
    { folderId, ...note },
  );
}

const placeRow = z.object({
  folderId: z.number(),
  root: z.string(),
  dialect: dialectSchema,
  path: z.string(),
  fingerprint: z.string(),
  state: knownNoteRow.shape.state,
});
export type NotePlace = z.infer<typeof placeRow>;

export function placeOfNote(journal: Journal, id: number): NotePlace | null {
  return selectOne(
    journal,
    placeRow,
    `SELECT folder_id AS folderId, folders.path AS root, dialect, notes.path, fingerprint, state
     FROM notes JOIN folders ON folders.id = folder_id WHERE notes.id = @id`,
    { id },
  );
}
