import { existsSync } from 'node:fs';
import { LullError } from '../../contract/errors.ts';
import { folderName } from '../../contract/folder-names.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { removeDismissal } from '../../journal/review/dismissals.ts';
import { batchOf, markPassed, readEdit, type StoredEdit } from '../../journal/review/edits.ts';
import { lastStep, type StoredUndoStep } from '../../journal/review/undo-steps.ts';
import type { Journal } from '../../journal/sql.ts';
import { presenceOf } from '../../notes/edit/apply.ts';
import { isInArchive } from '../../notes/files/paths.ts';
import type { Context } from '../context.ts';
import { liftNever } from '../privacy/never.ts';
import { refresh, refuse, withFolders } from '../read/folders.ts';
import { withEditLease, isWhole, settleEdits, takeBack } from './edit-files.ts';
import { undoAnswer, undoInJournal } from './verdicts.ts';

interface Step {
  readonly step: StoredUndoStep;
  readonly edit: StoredEdit | null;
}

/** The top of the stack: the edits that an undo has missed in their files before, and the step under them. */
function topSteps(journal: Journal, subject: number | string | null, below?: number): Step[] {
  const step = lastStep(journal, subject, below);
  if (!step) return [];
  const edit = step.kind === 'edit' ? readEdit(journal, step.editId) : null;
  return [{ step, edit }, ...(edit?.isPassed ? topSteps(journal, subject, step.id) : [])];
}

const rootsOf = (edit: StoredEdit | null): string[] => edit?.changes.map(({ folder }) => folder) ?? [];

const PATHS_NAMED = 3;

function named(changes: StoredEdit['changes']): string {
  const isScattered = new Set(changes.map(({ root }) => root)).size > 1;
  const paths = changes
    .slice(0, PATHS_NAMED)
    .map(({ root, path }) => (isScattered ? `${folderName(root)}: ${path}` : path))
    .join(', ');
  return changes.length > PATHS_NAMED ? `${paths} and ${changes.length - PATHS_NAMED} more` : paths;
}

function passOver(journal: Journal, { id, fragmentId, changes }: StoredEdit): Output<'undo'> {
  markPassed(journal, id);
  return {
    id: fragmentId,
    message: `What Lull wrote in ${named(changes)} has been edited or is not there now, so it was left alone. If it comes back, as with a git branch, undo takes it out.`,
  };
}

/** Unless the changes depend on each other, one that was edited since holds up no other. */
function undoTidying(journal: Journal, edit: StoredEdit): Output<'undo'> {
  const {
    all = [],
    some = [],
    none = [],
  } = Object.groupBy(edit.changes, (change) => presenceOf(change.root, change));
  if (none.length === edit.changes.length) return passOver(journal, edit);
  const edited = [...some, ...none];
  if (edit.isIndivisible && edited.length > 0) return passOver(journal, { ...edit, changes: edited });
  takeBack(journal, edit);
  const rest =
    edited.length === 0
      ? ''
      : ` Some of what Lull wrote in ${named(edited)} has been edited or is not there now, and was left alone.`;
  return {
    id: null,
    message: `Took back the tidying of ${named([...all, ...some].filter(({ path }) => !isInArchive(path)))}.${rest}`,
  };
}

function undoEdit(journal: Journal, edit: StoredEdit): Output<'undo'> {
  const id = edit.fragmentId;
  if (id === null) return undoTidying(journal, edit);
  if (!isWhole(edit)) return passOver(journal, edit);
  takeBack(journal, edit);
  const done = edit.changes.map(({ path, beforeHash }) =>
    beforeHash === null ? `Removed the note ${path}.` : `Took the line out of ${path}.`,
  );
  return { id, message: done.join(' ') };
}

/** One that the user has edited since holds up no other. */
function undoBatch(journal: Journal, edits: readonly StoredEdit[]): Output<'undo'> {
  let undone = 0;
  for (const edit of edits) {
    const isThere = isWhole(edit);
    if (isThere) takeBack(journal, edit);
    else markPassed(journal, edit.id);
    undone += Number(isThere);
  }
  const message =
    undone === edits.length
      ? `Took back all ${undone} that were written together.`
      : `Took back ${undone} of the ${edits.length} that were written together. The rest have been edited or are not there now.`;
  return { id: null, message };
}

function undoStep(context: Context, { step, edit }: Step): Output<'undo'> {
  switch (step.kind) {
    case 'verdict':
    case 'later':
      return undoInJournal(context.journal, step);
    case 'never':
      liftNever(context, { id: step.neverId });
      return { id: null, message: 'Took back “never”.' };
    case 'dismissal':
      removeDismissal(context.journal, step.dismissalKey);
      return { id: null, message: 'Took back the dismissal.' };
    case 'edit':
      if (!edit) throw new LullError('That was undone already.');
      return undoEdit(context.journal, edit);
  }
}

export async function undo(context: Context, { id }: Input<'undo'>, work: Work): Promise<Output<'undo'>> {
  const { journal } = context;
  await settleEdits(context);
  const answer = undoAnswer(context, { id });
  if (answer) return answer;

  // Reading the folders first finds a note that has moved.
  const batchWith = (edit: StoredEdit | null): StoredEdit[] =>
    edit && id === undefined ? batchOf(journal, edit.id) : [];
  const roots = topSteps(journal, id ?? null).flatMap(({ edit }) =>
    [edit, ...batchWith(edit)].flatMap(rootsOf),
  );
  const { step, undone } = await withFolders(
    { ...context, folders: [...new Set(roots)] },
    work,
    (_, problems) =>
      withEditLease(context, () => {
        const steps = topSteps(journal, id ?? null);
        const top = steps.find(({ edit }) => !edit?.isPassed) ?? steps[0];
        if (!top)
          throw new LullError(
            `There is nothing to undo${id === undefined ? '' : ` for ${typeof id === 'number' ? 'fragment' : 'item'} ${id}`}.`,
          );
        const batch = batchWith(top.edit);
        if (![top.edit, ...batch].flatMap(rootsOf).every((root) => existsSync(root))) refuse(problems);
        return {
          step: top.step,
          undone: batch.length > 1 ? undoBatch(journal, batch) : undoStep(context, top),
        };
      }),
  );
  return step.kind === 'never' ? refresh(context, work, () => undone) : undone;
}
