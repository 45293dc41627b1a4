import { existsSync } from 'node:fs';
import { MINUTE_MS } from '../contract/dates.ts';
import { LullError } from '../contract/errors.ts';
import type { NoteEdit } from '../contract/note-edit.ts';
import {
  beginEdit,
  keepCopy,
  readEdit,
  removeEdit,
  setEditState,
  unsettledEdits,
  type StoredEdit,
} from '../journal/edits.ts';
import { transact, type Journal } from '../journal/open.ts';
import { pushStep } from '../journal/undo-steps.ts';
import { applyEdit, finishRevert, isApplied, revertEdit } from '../notes/edit-note.ts';
import type { Context } from './context.ts';
import type { OpenFolder } from './open-folder.ts';
import { takeTurn } from './take-turn.ts';

// An edit changes all of its files or none. The journal records it first, so that after a crash the files
// themselves say how far it got.

const EDIT_LEASE = { name: 'note-edit', durationMs: MINUTE_MS };

/** Runs work on the user's files, one process at a time, after settling what a crash has left. */
export function inEditTurn<T>(context: Context, work: () => T): Promise<T> {
  const { journal } = context;
  return takeTurn(context, EDIT_LEASE, () => {
    for (const edit of unsettledEdits(journal)) {
      try {
        if (edit.changes.every(({ root }) => existsSync(root))) settle(journal, edit);
      } catch (error) {
        // A file that cannot be read or written just now leaves its edit for the next turn.
        if (!(error instanceof LullError)) throw error;
      }
    }
    return work();
  });
}

export async function settleEdits(context: Context): Promise<void> {
  if (unsettledEdits(context.journal).length > 0) await inEditTurn(context, () => undefined);
}

export function makeEdit(
  journal: Journal,
  fragmentId: number,
  changes: readonly { folder: OpenFolder; change: NoteEdit }[],
): void {
  const id = beginEdit(
    journal,
    fragmentId,
    changes.map(({ folder, change }) => ({
      ...change,
      folderId: folder.id,
      noteId: change.beforeHash === null ? null : folder.noteId(change.path),
    })),
  );
  for (const [done, { folder, change }] of changes.entries()) {
    try {
      applyEdit(folder.root, change);
    } catch (error) {
      const edit = readEdit(journal, id);
      if (edit) takeBack(journal, { ...edit, changes: edit.changes.slice(0, done) });
      throw error;
    }
  }
  confirm(journal, { id, fragmentId, state: 'writing' });
}

export function isWhole({ changes }: StoredEdit): boolean {
  return changes.every((change) => isApplied(change.root, change));
}

/** Takes an edit out of its files, and forgets it. */
export function takeBack(journal: Journal, edit: StoredEdit): void {
  if (edit.state === 'written') setEditState(journal, edit.id, 'undoing');
  for (const change of edit.changes.toReversed()) {
    revertEdit(change.root, change, (bytes) => keepCopy(journal, change.id, bytes));
  }
  removeEdit(journal, edit.id);
}

function settle(journal: Journal, edit: StoredEdit): void {
  for (const change of edit.changes) if (change.copy) finishRevert(change.root, change, change.copy);
  if (isWhole(edit)) confirm(journal, edit);
  else takeBack(journal, edit);
}

function confirm(
  journal: Journal,
  { id, fragmentId, state }: Pick<StoredEdit, 'id' | 'fragmentId' | 'state'>,
): void {
  transact(journal, () => {
    setEditState(journal, id, 'written');
    if (state === 'writing') pushStep(journal, { kind: 'edit', fragmentId, editId: id });
  });
}
