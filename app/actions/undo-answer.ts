import type { Input, Output } from '../contract/ipc.ts';
import { undeferShowing } from '../journal/mornings.ts';
import { removeMute } from '../journal/mutes.ts';
import { transact, type Journal } from '../journal/open.ts';
import { dropStep, lastStep, type StoredUndoStep } from '../journal/undo-steps.ts';
import { setJudgement } from '../journal/verdicts.ts';
import { unsettledWrites } from '../journal/writes.ts';
import type { Context } from './context.ts';

type JournalStep = Exclude<StoredUndoStep, { kind: 'write' }>;

export function undoInJournal(journal: Journal, step: JournalStep): Output<'undo'> {
  dropStep(journal, step.id);
  switch (step.kind) {
    case 'verdict':
      setJudgement(journal, step.fragmentId, step);
      return { id: step.fragmentId, message: 'Took back the verdict.' };
    case 'later':
      undeferShowing(journal, step.showingId);
      return { id: step.fragmentId, message: 'Took back “later”.' };
    case 'mute':
      removeMute(journal, step.muteId);
      return { id: null, message: 'Took back “never”.' };
  }
}

/** Undo where no file is concerned, which needs no worker. Gives null, and changes nothing, where one is. */
export function undoAnswer({ journal }: Context, { id }: Input<'undoAnswer'>): Output<'undoAnswer'> {
  return transact(journal, () => {
    const step = unsettledWrites(journal).length === 0 ? lastStep(journal, id ?? null) : null;
    return step?.kind === 'verdict' || step?.kind === 'later' ? undoInJournal(journal, step) : null;
  });
}
