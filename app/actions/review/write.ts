import { isDeepStrictEqual } from 'node:util';
import { LullError } from '../../contract/errors.ts';
import { isAcrossPair, joinedNotes, type Fragment } from '../../contract/fragment.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import type { Plan } from '../../contract/note-edit.ts';
import type { Work } from '../../contract/work.ts';
import { findTyped } from '../../notes/files/paths.ts';
import type { Context } from '../context.ts';
import { refuse, withFolders } from '../read/folders.ts';
import { lookAtNotes } from '../read/look.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { draftsFor, isLinked, unlinkedPartners, type Draft, type Drafting } from './drafts.ts';
import { applyPlan, settleEdits, withEditLease } from './edit-files.ts';
import { TREATMENT } from './kinds.ts';
import { findFragment, promote } from './verdicts.ts';

/** A note that cannot take its change, a read-only one for instance, leaves the others to offer. */
export function plansOf(drafts: readonly Draft[], into?: string): Plan[] {
  const named = into === undefined ? undefined : findTyped(drafts, [into], (draft) => draft.into ?? '');
  const refusals: LullError[] = [];
  const plans = (named ? [named] : drafts).flatMap(({ plan }) => {
    try {
      return plan();
    } catch (error) {
      if (!(error instanceof LullError)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (plans.length === 0 && refusals[0]) throw refusals[0];
  return plans;
}

function inFoldersOf(context: Context, fragments: readonly Fragment[]): Context {
  const roots = new Set(fragments.flatMap((each) => [each, ...each.notes]).map(({ folder }) => folder));
  return { ...context, folders: [...roots] };
}

function draftingIn({ now }: Context, folders: readonly OpenFolder[], problems: readonly string[]): Drafting {
  return { folderAt: (root) => folders.find((open) => open.root === root) ?? refuse(problems), nowMs: now() };
}

/** Reads the folders of some fragments' notes, and keeps them open to draft in. */
export function withDrafting<T>(
  context: Context,
  fragments: readonly Fragment[],
  work: Work,
  use: (drafting: Drafting) => T | Promise<T>,
): Promise<T> {
  return withFolders(inFoldersOf(context, fragments), work, (folders, problems) =>
    use(draftingIn(context, folders, problems)),
  );
}

/** For what is only shown, and so need not wait for a whole folder. */
function lookAtCard<T>(
  context: Context,
  id: number,
  work: Work,
  look: (drafting: Drafting) => T,
): Promise<T> {
  const fragment = findFragment(context, id);
  return lookAtNotes(inFoldersOf(context, [fragment]), fragment.notes, work, (folders, problems) =>
    look(draftingIn(context, folders, problems)),
  );
}

/** A fragment as it is now. Call it after its folders have been read. */
export function findUnwritten(context: Context, id: number): Fragment {
  const fragment = findFragment(context, id);
  if (fragment.written) throw new LullError(`Lull has already written this in ${fragment.written.path}.`);
  return fragment;
}

function draftsNow(context: Context, { id, way, title }: Input<'previewWrite'>, drafting: Drafting): Draft[] {
  const fragment = findUnwritten(context, id);
  const usual = isAcrossPair(fragment) ? 'copy' : TREATMENT[fragment.kind].way;
  return draftsFor(fragment, way ?? usual, { ...drafting, title });
}

export function waysToWrite(
  context: Context,
  { id }: Input<'waysToWrite'>,
  work: Work,
): Promise<Output<'waysToWrite'>> {
  return lookAtCard(context, id, work, (drafting) => {
    const fragment = findFragment(context, id);
    return {
      hasDailyNotes: drafting.folderAt(fragment.folder).reading.dailyNoteOn(drafting.nowMs) !== null,
      linkableIds: joinedNotes(fragment)
        .filter((note) => unlinkedPartners(fragment, note, drafting.folderAt).length > 0)
        .map((note) => note.id),
      isLinked: isLinked(fragment, drafting.folderAt),
    };
  });
}

export async function previewWrite(
  context: Context,
  request: Input<'previewWrite'>,
  work: Work,
): Promise<Plan[]> {
  await settleEdits(context);
  return lookAtCard(context, request.id, work, (drafting) =>
    plansOf(draftsNow(context, request, drafting), request.into),
  );
}

export function changedSincePreview({ changes }: Plan): LullError {
  const paths = changes.map(({ path }) => path).join(' or ');
  return new LullError(
    `${paths} has changed since the preview, so nothing was written. Check it and try again.`,
  );
}

/** Carries out a previewed plan, which also promotes the fragment. Only what Lull would draft now is written. */
export function write(context: Context, { plan, ...request }: Input<'write'>, work: Work): Promise<Fragment> {
  const { id } = request;
  return withDrafting(context, [findFragment(context, id)], work, (drafting) =>
    withEditLease(context, () => {
      const plans = plansOf(draftsNow(context, request, drafting));
      if (!plans.some((current) => isDeepStrictEqual(current, plan))) throw changedSincePreview(plan);
      promote(context, { id });
      applyPlan(context.journal, id, plan, drafting.folderAt);
      return findFragment(context, id);
    }),
  );
}
