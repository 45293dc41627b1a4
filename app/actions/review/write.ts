import { isDeepStrictEqual } from 'node:util';
import { LullError } from '../../contract/errors.ts';
import type { Fragment } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { Plan } from '../../contract/note-edit.ts';
import type { Work } from '../../contract/work.ts';
import { findTyped } from '../../notes/files/paths.ts';
import type { Context } from '../context.ts';
import { refuse, withFolders } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { applyPlan, settleEdits, withEditLease } from './edit-files.ts';
import { draftsFor, type Draft } from './kinds.ts';
import { findFragment, promote } from './verdicts.ts';

/** A note that cannot take its change, a read-only one for instance, leaves the others to offer. */
function plansOf(drafts: readonly Draft[], into?: string): Plan[] {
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

/** Reads the folders of a fragment's notes. `draft` then gives what Lull would write for it at that moment. */
function withDrafts<T>(
  context: Context,
  id: number,
  work: Work,
  use: (draft: (into?: string) => Plan[], folderAt: (root: string) => OpenFolder) => T | Promise<T>,
): Promise<T> {
  const roots = new Set(findFragment(context, id).notes.map(({ folder }) => folder));
  return withFolders({ ...context, folders: [...roots] }, work, (folders, problems) => {
    const folderAt = (root: string): OpenFolder =>
      folders.find((open) => open.root === root) ?? refuse(problems);
    return use((into) => {
      const fragment = findFragment(context, id);
      if (fragment.written) throw new LullError(`Lull has already written this in ${fragment.written.path}.`);
      return plansOf(draftsFor(fragment, folderAt), into);
    }, folderAt);
  });
}

export async function previewWrite(
  context: Context,
  { id, into }: Input<'previewWrite'>,
  work: Work,
): Promise<Plan[]> {
  await settleEdits(context);
  return withDrafts(context, id, work, (draft) => draft(into));
}

/** Carries out a previewed plan, which also promotes the fragment. Only what Lull would draft now is written. */
export function write(context: Context, { id, plan }: Input<'write'>, work: Work): Promise<Fragment> {
  return withDrafts(context, id, work, (draft, folderAt) =>
    withEditLease(context, () => {
      if (!draft().some((current) => isDeepStrictEqual(current, plan))) {
        const paths = plan.changes.map(({ path }) => path).join(' or ');
        throw new LullError(
          `${paths} has changed since the preview, so nothing was written. Check the line and try again.`,
        );
      }
      promote(context, { id });
      applyPlan(context.journal, id, plan, folderAt);
      return findFragment(context, id);
    }),
  );
}
