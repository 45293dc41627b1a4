import { LullError } from '../../contract/errors.ts';
import { isAcrossPair, MAX_REMARK_CHARS, type Fragment } from '../../contract/fragment.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import { readFragments } from '../../journal/cards/fragments.ts';
import { unsettledEdits } from '../../journal/review/edits.ts';
import { deferShowing, undeferShowing } from '../../journal/review/mornings.ts';
import { dropStep, lastStep, pushStep, type StoredUndoStep } from '../../journal/review/undo-steps.ts';
import { setVerdict, verdictOf, type StoredVerdict } from '../../journal/review/verdicts.ts';
import { transact, type Journal } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import { TREATMENT } from './kinds.ts';

export function findFragment({ journal }: Context, id: number): Fragment {
  const [fragment] = readFragments(journal, [id]);
  if (!fragment) throw new LullError(`There is no fragment ${id}, or one of its notes is now excluded.`);
  return fragment;
}

function judge(context: Context, id: number, given: Omit<StoredVerdict, 'judgedMs'>): Output<'dismiss'> {
  const { journal } = context;
  transact(journal, () => {
    findFragment(context, id);
    const before = verdictOf(journal, id);
    // Adding a remark to a promotion is part of it: one undo takes back both.
    if (before && (before.verdict !== given.verdict || before.dismissedAs !== given.dismissedAs)) {
      pushStep(journal, { kind: 'verdict', fragmentId: id, ...before });
    }
    setVerdict(journal, id, { ...given, judgedMs: context.now() });
  });
  return { id, verdict: given.verdict, dismissedAs: given.dismissedAs };
}

/** Touches no note. Without a remark, an earlier one stays. */
export function promote(context: Context, { id, remark }: Input<'promote'>): Output<'promote'> {
  const fragment = findFragment(context, id);
  const { kind, written, remark: earlier } = fragment;
  if (remark !== undefined && remark.length > MAX_REMARK_CHARS)
    throw new LullError(`A remark may have ${MAX_REMARK_CHARS.toLocaleString('en')} characters at most.`);
  const thought = remark === undefined ? earlier : remark.replace(/\r\n?/g, '\n').trim() || null;
  return {
    ...judge(context, id, { verdict: 'promoted', dismissedAs: null, remark: thought }),
    // Text moves between folders only after a preview.
    writeNext:
      context.settings.linkOnPromote &&
      TREATMENT[kind].followsLinkOnPromote &&
      !written &&
      !isAcrossPair(fragment),
  };
}

export function dismiss(context: Context, { id, why }: Input<'dismiss'>): Output<'dismiss'> {
  return judge(context, id, { verdict: 'dismissed', dismissedAs: why ?? null, remark: null });
}

export function later(context: Context, { id }: Input<'later'>): void {
  const { journal } = context;
  transact(journal, () => {
    if (findFragment(context, id).verdict !== null)
      throw new LullError('This one is answered. Undo that first.');
    const showingId = deferShowing(journal, id);
    if (showingId !== null) pushStep(journal, { kind: 'later', fragmentId: id, showingId });
  });
}

export function undoInJournal(
  journal: Journal,
  step: Extract<StoredUndoStep, { kind: 'verdict' | 'later' }>,
): Output<'undo'> {
  return transact(journal, () => {
    dropStep(journal, step.id);
    if (step.kind === 'verdict') setVerdict(journal, step.fragmentId, step);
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
