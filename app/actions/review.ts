import { LullError } from '../contract/errors.ts';
import type { Fragment } from '../contract/fragment.ts';
import type { Input } from '../contract/ipc.ts';
import { readFragments } from '../journal/fragments.ts';
import { deferShowing } from '../journal/mornings.ts';
import { transact } from '../journal/open.ts';
import { pushStep } from '../journal/undo-steps.ts';
import { judgementOf, setJudgement, type Judgement } from '../journal/verdicts.ts';
import type { Context } from './context.ts';

export function findFragment({ journal }: Context, id: number): Fragment {
  const [fragment] = readFragments(journal, [id]);
  if (!fragment) throw new LullError(`There is no fragment ${id}, or one of its notes is now excluded.`);
  return fragment;
}

function judge(context: Context, id: number, judgement: Omit<Judgement, 'judgedMs'>): Fragment {
  const { journal } = context;
  return transact(journal, () => {
    const fragment = findFragment(context, id);
    const before = judgementOf(journal, id);
    if (!before) return fragment;
    // Adding a remark to a promotion is part of it: one undo takes back both.
    if (before.verdict !== judgement.verdict || before.dismissedAs !== judgement.dismissedAs) {
      pushStep(journal, { kind: 'verdict', fragmentId: id, ...before });
    }
    setJudgement(journal, id, { ...judgement, judgedMs: context.now() });
    return { ...fragment, ...judgement };
  });
}

/** Touches no note. Without a remark, an earlier one stays. */
export function promote(context: Context, { id, remark }: Input<'promote'>): Fragment {
  const line =
    remark === undefined ? findFragment(context, id).remark : remark.replace(/\s+/g, ' ').trim() || null;
  return judge(context, id, { verdict: 'promoted', dismissedAs: null, remark: line });
}

export function dismiss(context: Context, { id, why }: Input<'dismiss'>): Fragment {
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
