import { z } from 'zod';
import { noteEditSchema, spliceSchema, type NoteEdit } from '../../contract/note-edit.ts';
import {
  execute,
  flagColumn,
  insert,
  jsonColumn,
  selectAll,
  selectNumbers,
  selectOne,
  transact,
  type Journal,
} from '../sql.ts';

const changeRow = noteEditSchema.extend({
  id: z.number(),
  /** What the path starts from: `folder`, unless the file lies outside it. */
  root: z.string(),
  folder: z.string(),
  archivedAs: z
    .string()
    .nullable()
    .transform((path) => path ?? undefined),
  landmarks: jsonColumn(noteEditSchema.shape.landmarks),
  splices: jsonColumn(z.array(spliceSchema))
    .nullable()
    .transform((splices) => splices ?? undefined),
  checkedVersion: z.string().nullable(),
  /** The file's bytes, while it is rewritten. */
  copy: z.instanceof(Buffer).nullable(),
});

/** What an edit did to one file. Its path follows the note when that moves. */
type StoredChange = z.infer<typeof changeRow>;

const editRow = z.object({
  id: z.number(),
  /** Null for an edit that was made for tidy items. */
  fragmentId: z.number().nullable(),
  state: z.enum(['writing', 'written', 'undoing']),
  /** An undo did not find it in its files, and has said so. */
  isPassed: flagColumn,
  /** Its changes depend on each other. */
  isIndivisible: flagColumn,
});
export type StoredEdit = z.infer<typeof editRow> & { readonly changes: readonly StoredChange[] };

const SELECT_CHANGES = `
  SELECT changes.id, coalesce(outside_root, folders.path) AS root, folders.path AS folder,
    coalesce(notes.path, changes.path) AS path, text, addition, archived_as AS archivedAs,
    before_hash AS beforeHash, landmarks, splices, changes.checked_version AS checkedVersion, copy
  FROM changes JOIN folders ON folders.id = changes.folder_id LEFT JOIN notes ON notes.id = note_id`;

interface NewChange extends NoteEdit {
  readonly folderId: number;
  readonly outsideRoot?: string;
  /** Null where the change makes or moves a file, or that is no note. */
  readonly noteId: number | null;
}

/** What an edit is made for: a fragment, or tidy items with each of their notes. */
export type Occasion =
  | number
  | {
      readonly items: readonly { readonly itemId: string; readonly noteId: number }[];
      readonly isIndivisible: boolean;
    };

export function beginEdit(journal: Journal, occasion: Occasion, changes: readonly NewChange[]): number {
  const [fragmentId, { items, isIndivisible }] =
    typeof occasion === 'number' ? [occasion, { items: [], isIndivisible: true }] : [null, occasion];
  return transact(journal, () => {
    const id = insert(
      journal,
      "INSERT INTO edits (fragment_id, state, is_indivisible) VALUES (@fragmentId, 'writing', @isIndivisible)",
      {
        fragmentId,
        isIndivisible,
      },
    );
    for (const item of items)
      execute(journal, 'INSERT INTO tidy_edits VALUES (@id, @itemId, @noteId)', { ...item, id });
    for (const { splices, archivedAs = null, outsideRoot = null, ...change } of changes) {
      execute(
        journal,
        `INSERT INTO changes (edit_id, folder_id, note_id, path, text, addition, before_hash, landmarks, splices,
           archived_as, outside_root)
         VALUES (@id, @folderId, @noteId, iif(@noteId IS NULL, @path, NULL), @text, @addition, @beforeHash, @landmarks,
           @splices, @archivedAs, @outsideRoot)`,
        { ...change, id, archivedAs, outsideRoot, splices: splices ? JSON.stringify(splices) : null },
      );
    }
    return id;
  });
}

export function readEdit(journal: Journal, id: number): StoredEdit | null {
  const sql =
    'SELECT *, fragment_id AS fragmentId, is_passed AS isPassed, is_indivisible AS isIndivisible FROM edits WHERE id = @id';
  const edit = selectOne(journal, editRow, sql, { id });
  const changes = selectAll(journal, changeRow, `${SELECT_CHANGES} WHERE edit_id = @id ORDER BY changes.id`, {
    id,
  });
  return edit && { ...edit, changes };
}

export function unsettledEdits(journal: Journal): StoredEdit[] {
  return selectNumbers(journal, "SELECT id FROM edits WHERE state <> 'written'").flatMap(
    (id) => readEdit(journal, id) ?? [],
  );
}

export function setEditState(journal: Journal, id: number, state: StoredEdit['state']): void {
  execute(journal, 'UPDATE edits SET state = @state WHERE id = @id', { id, state });
  execute(journal, 'UPDATE changes SET copy = NULL WHERE edit_id = @id AND copy IS NOT NULL', { id });
}

export function keepCopy(journal: Journal, changeId: number, copy: Buffer): void {
  execute(journal, 'UPDATE changes SET copy = @copy WHERE id = @changeId', { changeId, copy });
}

export function keepOnlyText(journal: Journal, changeId: number, text: string): void {
  execute(journal, "UPDATE changes SET text = @text, addition = '' WHERE id = @changeId", { changeId, text });
}

/** Has one undo take back all of these. */
export function joinEdits(journal: Journal, ids: readonly number[]): void {
  const sql = `UPDATE edits SET batch_id = (SELECT coalesce(max(batch_id), 0) + 1 FROM edits)
    WHERE id IN (SELECT value FROM json_each(@ids))`;
  execute(journal, sql, { ids });
}

/** The edits that were made together with one, itself included, newest first. */
export function batchOf(journal: Journal, id: number): StoredEdit[] {
  const sql =
    'SELECT id FROM edits WHERE batch_id = (SELECT batch_id FROM edits WHERE id = @id) ORDER BY id DESC';
  return selectNumbers(journal, sql, { id }).flatMap((each) => readEdit(journal, each) ?? []);
}

/** The fragments that Lull has written down, whatever the user has made of that since. */
export function writtenFragmentIds(journal: Journal): number[] {
  return selectNumbers(journal, 'SELECT fragment_id FROM edits WHERE fragment_id IS NOT NULL');
}

export function markPassed(journal: Journal, id: number): void {
  execute(journal, 'UPDATE edits SET is_passed = 1 WHERE id = @id', { id });
}

/** Its undo step goes with it. */
export function removeEdit(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM edits WHERE id = @id', { id });
}

export function settledChangesIn(journal: Journal, folderId: number): StoredChange[] {
  const sql = `${SELECT_CHANGES} JOIN edits ON edits.id = edit_id
    WHERE changes.folder_id = @folderId AND edits.state = 'written' AND notes.state IS NOT 'unavailable'`;
  return selectAll(journal, changeRow, sql, { folderId });
}

export function setPresence(journal: Journal, changeId: number, isPresent: boolean, version: string): void {
  const parameters = { changeId, isPresent, version };
  execute(
    journal,
    'UPDATE changes SET is_present = @isPresent, checked_version = @version WHERE id = @changeId',
    parameters,
  );
  execute(
    journal,
    'UPDATE edits SET is_passed = 0 WHERE @isPresent AND id = (SELECT edit_id FROM changes WHERE id = @changeId)',
    parameters,
  );
}
