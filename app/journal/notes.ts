import { z } from 'zod';
import { dialectSchema } from '../contract/graph.ts';
import type { Journal } from './open.ts';
import { execute, selectAll, selectNumbers, selectOne } from './sql.ts';

const knownNoteRow = z.object({
  id: z.number(),
  path: z.string(),
  title: z.string(),
  fingerprint: z.string(),
  state: z.enum(['present', 'unavailable', 'excluded', 'gone']),
});
export type KnownNote = z.infer<typeof knownNoteRow>;

export function knownNotes(journal: Journal, folderId: number): KnownNote[] {
  return selectAll(journal, knownNoteRow, 'SELECT * FROM notes WHERE folder_id = @folderId', { folderId });
}

export function updateNote(journal: Journal, note: KnownNote): void {
  execute(
    journal,
    'UPDATE notes SET path = @path, title = @title, fingerprint = @fingerprint, state = @state WHERE id = @id',
    note,
  );
}

const AT_PATH = "folder_id = @folderId AND path = @path AND state IN ('present', 'unavailable')";

export function findNote(journal: Journal, folderId: number, path: string): number | null {
  return selectNumbers(journal, `SELECT id FROM notes WHERE ${AT_PATH}`, { folderId, path })[0] ?? null;
}

/** Gives the id of the note at a path, which another process may have added first. */
export function addNote(journal: Journal, folderId: number, note: Omit<KnownNote, 'id' | 'state'>): number {
  execute(
    journal,
    `INSERT INTO notes (folder_id, path, title, fingerprint, state)
     SELECT @folderId, @path, @title, @fingerprint, 'present' WHERE NOT EXISTS (SELECT 1 FROM notes WHERE ${AT_PATH})`,
    { folderId, ...note },
  );
  return z.number().parse(findNote(journal, folderId, note.path));
}

const placeRow = z.object({
  folderId: z.number(),
  root: z.string(),
  dialect: dialectSchema,
  path: z.string(),
  state: knownNoteRow.shape.state,
});
export type NotePlace = z.infer<typeof placeRow>;

export function placeOfNote(journal: Journal, id: number): NotePlace | null {
  return selectOne(
    journal,
    placeRow,
    `SELECT folder_id AS folderId, folders.path AS root, dialect, notes.path, state
     FROM notes JOIN folders ON folders.id = folder_id WHERE notes.id = @id`,
    { id },
  );
}

/** Deletes everything derived from hidden notes, and gives the number of fragments that went. */
export function forgetHiddenNotes(journal: Journal, atMs: number): number {
  const count = (): number => selectNumbers(journal, 'SELECT count(*) FROM fragments')[0] ?? 0;
  const before = count();
  execute(journal, "UPDATE notes SET forgotten_ms = @atMs, title = '' WHERE id IN hidden_notes", { atMs });
  // Merging the search index drops the words of deleted rows.
  execute(journal, "INSERT INTO fragment_words (fragment_words) VALUES ('optimize')");
  return before - count();
}
