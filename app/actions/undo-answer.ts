import type { Input, Output } from '../contract/ipc.ts';
import { unsettledEdits } from '../journal/edits.ts';
import { undeferShowing } from '../journal/mornings.ts';
import { transact, type Journal } from '../journal/open.ts';
import { dropStep, lastStep, type StoredUndoStep } from '../journal/undo-steps.ts';
import { setJudgement } from '../journal/verdicts.ts';
import type { Context } from './context.ts';

export function undoInJournal(
  journal: Journal,
  step: Extract<StoredUndoStep, { kind: 'verdict' | 'later' }>,
): Output<'undo'> {
  return transact(journal, () => {
    dropStep(journal, step.id);
    if (step.kind === 'verdict') setJudgement(journal, step.fragmentId, step);
    else undeferShowing(journal, step.showingId);
    return {
      id: step.fragmentId,
      message: step.kind === 'verdict' ? 'Took back the verdict.' : 'Took back “later”.',
    };
  });
}

/** Undo where no file is concerned, which needs no worker. Gives null, and changes nothing, where one is. */
export function undoAnswer({ journal }: Context, { id }: Input<'undoAnswer'>): Output<'undoAnswer'> {
  return transact(journal, () => {
    const step = unsettledEdits(journal).length === 0 ? lastStep(journal, id ?? null) : null;
    return step?.kind === 'verdict' || step?.kind === 'later' ? undoInJournal(journal, step) : null;
  });
}
