import { z } from 'zod';
import { noteEditSchema, type NoteEdit } from '../contract/note-edit.ts';
import type { Journal } from './open.ts';
import { execute, insert, selectAll, selectOne } from './sql.ts';

const stateSchema = z.enum(['writing', 'written', 'undoing']);

const writeRow = noteEditSchema
  .extend({ id: z.number(), fragmentId: z.number(), root: z.string(), state: stateSchema })
  .transform(({ id, fragmentId, root, state, ...edit }) => ({ id, fragmentId, root, state, edit }));

/** An edit that Lull made. Its path follows the note when that moves. */
export type Write = z.infer<typeof writeRow>;

const SELECT_WRITES = `
  SELECT writes.id, fragment_id AS fragmentId, folders.path AS root, writes.state,
    coalesce(notes.path, writes.path) AS path, text, addition, before_hash AS beforeHash
  FROM writes JOIN fragments ON fragments.id = fragment_id JOIN folders ON folders.id = fragments.folder_id
  LEFT JOIN notes ON notes.id = note_id`;

export function beginWrite(
  journal: Journal,
  fragmentId: number,
  noteId: number | null,
  edit: NoteEdit,
): number {
  return insert(
    journal,
    `INSERT INTO writes VALUES (NULL, @fragmentId, @noteId, @path, @text, @addition, @beforeHash, 'writing')`,
    { fragmentId, noteId, ...edit },
  );
}

export function readWrite(journal: Journal, id: number): Write | null {
  return selectOne(journal, writeRow, `${SELECT_WRITES} WHERE writes.id = @id`, { id });
}

export function unsettledWrites(journal: Journal): Write[] {
  return selectAll(journal, writeRow, `${SELECT_WRITES} WHERE writes.state <> 'written'`);
}

export function setWriteState(journal: Journal, id: number, state: Write['state']): void {
  execute(journal, 'UPDATE writes SET state = @state WHERE id = @id', { id, state });
}

/** Its undo step goes with it. */
export function removeWrite(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM writes WHERE id = @id', { id });
}
