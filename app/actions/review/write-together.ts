import { isDeepStrictEqual } from 'node:util';
import { LullError } from '../../contract/errors.ts';
import { isAcrossPair, type Fragment } from '../../contract/fragment.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import type { Way } from '../../contract/note-edit.ts';
import type { Work } from '../../contract/work.ts';
import { promotedIds, readFragments } from '../../journal/cards/fragments.ts';
import { joinEdits, readEdit, writtenFragmentIds } from '../../journal/review/edits.ts';
import type { Context } from '../context.ts';
import { withFolders } from '../read/folders.ts';
import { draftsFor, isLinked, type Drafting } from './drafts.ts';
import { applyPlan, settleEdits, takeBack, withEditLease } from './edit-files.ts';
import { TREATMENT } from './kinds.ts';
import { changedSincePreview, findUnwritten, plansOf, withDrafting } from './write.ts';

/** The promotions that Lull has written nothing for, and that the user has not linked by hand. Newest first. */
export function unwrittenPromotions(
  context: Context,
  { limit }: Input<'unwrittenPromotions'>,
  work: Work,
): Promise<Output<'unwrittenPromotions'>> {
  const { journal } = context;
  return withFolders(context, work, (folders) => {
    const written = new Set(writtenFragmentIds(journal));
    const ids = promotedIds(journal, context.folders).filter((id) => !written.has(id));
    const unwritten = readFragments(journal, ids)
      // A copy is made one card at a time.
      .filter((fragment) => !isAcrossPair(fragment))
      .filter((fragment) => !isLinked(fragment, (root) => folders.find((open) => open.root === root)))
      .map(({ id }) => id);
    return { ids: unwritten.slice(0, limit), total: unwritten.length };
  });
}

/** A link goes to the end of a note where it cannot go beside the passage. A model's idea needs more than a link. */
function waysFor({ kind }: Fragment, way: Way): Way[] {
  if (way === 'note' || way === 'daily') return [way];
  if (TREATMENT[kind].way === 'note') return ['note'];
  return way === 'beside' ? ['beside', 'end'] : ['end'];
}

/** Each plan is drafted as if those before it had been carried out, since several may add to one note. */
function draftInTurn(
  context: Context,
  ids: readonly number[],
  way: Way,
  drafting: Drafting,
): Output<'previewTogether'> {
  return ids.map((id) => {
    try {
      const fragment = findUnwritten(context, id);
      const [plan] = plansOf(waysFor(fragment, way).flatMap((each) => draftsFor(fragment, each, drafting)));
      if (!plan) throw new LullError('There is nothing to write.');
      for (const change of plan.changes) drafting.folderAt(change.folder).reading.assumeEdit(change);
      return { id, plan };
    } catch (error) {
      if (!(error instanceof LullError)) throw error;
      return { id, refusal: error.message };
    }
  });
}

export async function previewTogether(
  context: Context,
  { ids, way }: Input<'previewTogether'>,
  work: Work,
): Promise<Output<'previewTogether'>> {
  await settleEdits(context);
  return withDrafting(context, readFragments(context.journal, ids), work, (drafting) =>
    draftInTurn(context, [...new Set(ids)], way, drafting),
  );
}

/** Carries out all of the previewed plans or none. Each is an edit of its own card's, and one undo takes back all. */
export function writeTogether(
  context: Context,
  { plans, way }: Input<'writeTogether'>,
  work: Work,
): Promise<void> {
  const { journal } = context;
  const ids = plans.map(({ id }) => id);
  return withDrafting(context, readFragments(journal, ids), work, (drafting) =>
    withEditLease(context, () => {
      const current = draftInTurn(context, [...new Set(ids)], way, drafting);
      const stale = plans.find((previewed, at) => !isDeepStrictEqual(previewed, current[at]));
      if (stale) throw changedSincePreview(stale.plan);

      const editIds: number[] = [];
      try {
        for (const { id, plan } of plans) editIds.push(applyPlan(journal, id, plan, drafting.folderAt));
      } catch (error) {
        for (const edit of editIds.toReversed().flatMap((id) => readEdit(journal, id) ?? []))
          takeBack(journal, edit);
        throw error;
      }
      joinEdits(journal, editIds);
    }),
  );
}
