import { existsSync } from 'node:fs';
import { LullError } from '../../contract/errors.ts';
import type { NoteEdit, Plan } from '../../contract/note-edit.ts';
import {
  beginEdit,
  keepCopy,
  keepOnlyText,
  readEdit,
  removeEdit,
  setEditState,
  unsettledEdits,
  type Occasion,
  type StoredEdit,
} from '../../journal/review/edits.ts';
import { pushStep } from '../../journal/review/undo-steps.ts';
import { transact, type Journal } from '../../journal/sql.ts';
import { applyEdit, isApplied, mendRewrite, revertEdit } from '../../notes/edit/apply.ts';
import { withoutQuotedLines } from '../../notes/files/not-memory.ts';
import type { Context } from '../context.ts';
import { LEASES, withLease } from '../leases.ts';
import type { OpenFolder } from '../read/open-folder.ts';

// An edit changes all of its files or none. The journal records it first, so that after a crash the files
// themselves say how far it got.

/** Runs work on the user's files, one process at a time, after settling what a crash has left. */
export function withEditLease<T>(context: Context, work: () => T): Promise<T> {
  const { journal } = context;
  return withLease(context, LEASES.edit, () => {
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
  if (unsettledEdits(context.journal).length > 0) await withEditLease(context, () => undefined);
}

/** Gives the edit's id. */
export function applyPlan(
  journal: Journal,
  fragmentId: number,
  { changes }: Plan,
  folderAt: (root: string) => OpenFolder,
): number {
  return applyChanges(
    journal,
    fragmentId,
    changes.map(({ folder, ...change }) => ({ folder: folderAt(folder), change })),
  );
}

export function applyChanges(
  journal: Journal,
  occasion: Occasion,
  changes: readonly {
    readonly folder: OpenFolder;
    readonly outsideRoot?: string;
    readonly change: NoteEdit;
  }[],
): number {
  const id = beginEdit(
    journal,
    occasion,
    changes.map(({ folder, outsideRoot, change }) => ({
      ...change,
      outsideRoot,
      folderId: folder.id,
      // The file may be new, or have been made since the folder was read.
      noteId:
        change.beforeHash === null ||
        (change.archivedAs ?? outsideRoot) !== undefined ||
        folder.reading.titleOf(change.path) === undefined
          ? null
          : folder.noteId(change.path),
    })),
  );
  const edit = readEdit(journal, id);
  if (!edit) throw new LullError('That was forgotten just now, so nothing was written.');
  for (const [done, change] of edit.changes.entries()) {
    try {
      applyEdit(change.root, change, (bytes) => keepCopy(journal, change.id, bytes));
    } catch (error) {
      // A full disk may have taken part of a rewrite.
      const copy = readEdit(journal, id)?.changes[done]?.copy;
      if (copy) mendRewrite(change.root, change, copy);
      const isWritten = copy && isApplied(change.root, change);
      takeBack(journal, { ...edit, changes: edit.changes.slice(0, isWritten ? done + 1 : done) });
      throw error;
    }
  }
  // An agent that had read a file before may have saved its own version over Lull's.
  const overwritten =
    edit.changes.length > 1 &&
    edit.isIndivisible &&
    edit.changes.find((change) => !isApplied(change.root, change));
  if (overwritten) {
    takeBack(journal, edit);
    throw new LullError(
      `${overwritten.path} was saved by another program just now, so nothing was changed. Try again.`,
    );
  }
  confirm(journal, edit);
  return id;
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
  for (const change of edit.changes) if (change.copy) mendRewrite(change.root, change, change.copy);
  if (isWhole(edit)) confirm(journal, edit);
  else takeBack(journal, edit);
}

function confirm(journal: Journal, { id, fragmentId, state, changes }: StoredEdit): void {
  transact(journal, () => {
    // Outside its citations the journal keeps no passage. Undo knows a new note by its hash.
    for (const change of changes.filter(
      ({ beforeHash, landmarks }) => beforeHash === null && landmarks.length > 0,
    ))
      keepOnlyText(journal, change.id, withoutQuotedLines(change.text));
    setEditState(journal, id, 'written');
    if (state === 'writing') pushStep(journal, { kind: 'edit', fragmentId, editId: id });
  });
}
