import { existsSync } from 'node:fs';
import { LullError } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { markPassed, readEdit, type StoredEdit } from '../../journal/review/edits.ts';
import { lastStep, type StoredUndoStep } from '../../journal/review/undo-steps.ts';
import type { Journal } from '../../journal/sql.ts';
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
function topSteps(journal: Journal, fragmentId: number | null, below?: number): Step[] {
  const step = lastStep(journal, fragmentId, below);
  if (!step) return [];
  const edit = step.kind === 'edit' ? readEdit(journal, step.editId) : null;
  return [{ step, edit }, ...(edit?.isPassed ? topSteps(journal, fragmentId, step.id) : [])];
}

const rootsOf = (edit: StoredEdit | null): string[] => edit?.changes.map(({ root }) => root) ?? [];

function undoEdit(journal: Journal, edit: StoredEdit): Output<'undo'> {
  const id = edit.fragmentId;
  if (!isWhole(edit)) {
    markPassed(journal, edit.id);
    const paths = edit.changes.map(({ path }) => path).join(', ');
    const message = `What Lull wrote in ${paths} has been edited or is not there now, so it was left alone. If it comes back, as with a git branch, undo takes it out.`;
    return { id, message };
  }
  takeBack(journal, edit);
  const done = edit.changes.map(({ path, beforeHash }) =>
    beforeHash === null ? `Removed the note ${path}.` : `Took the line out of ${path}.`,
  );
  return { id, message: done.join(' ') };
}

function undoStep(context: Context, { step, edit }: Step): Output<'undo'> {
  switch (step.kind) {
    case 'verdict':
    case 'later':
      return undoInJournal(context.journal, step);
    case 'never':
      liftNever(context, { id: step.neverId });
      return { id: null, message: 'Took back “never”.' };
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
  const roots = topSteps(journal, id ?? null).flatMap(({ edit }) => rootsOf(edit));
  const { step, undone } = await withFolders(
    { ...context, folders: [...new Set(roots)] },
    work,
    (_, problems) =>
      withEditLease(context, () => {
        const steps = topSteps(journal, id ?? null);
        const top = steps.find(({ edit }) => !edit?.isPassed) ?? steps[0];
        if (!top)
          throw new LullError(`There is nothing to undo${id === undefined ? '' : ` for fragment ${id}`}.`);
        if (!rootsOf(top.edit).every((root) => existsSync(root))) refuse(problems);
        return { step: top.step, undone: undoStep(context, top) };
      }),
  );
  return step.kind === 'never' ? refresh(context, work, () => undone) : undone;
}
