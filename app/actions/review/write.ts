import { LullError } from '../../contract/errors.ts';
import type { Fragment, IdeaFragment } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import type { Work } from '../../contract/work.ts';
import type { Context } from '../context.ts';
import { withFolder } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { inEditTurn, makeEdit, settleEdits } from './edit-files.ts';
import { findFragment, promote } from './verdicts.ts';

const TITLE_LETTERS = 60;

/** The idea's opening words. A script without spaces is cut at the limit. */
function titleOf({ text }: IdeaFragment): string {
  const letters = [...text];
  const opening = letters.slice(0, TITLE_LETTERS).join('');
  return (letters.length > TITLE_LETTERS ? opening.replace(/\s+\S*$/, '') : opening).replace(/\p{P}+$/u, '');
}

/** A note that cannot take the line, a read-only one for instance, leaves the other to offer. */
function draftEither(drafts: readonly (() => NoteEdit)[]): NoteEdit[] {
  const refusals: LullError[] = [];
  const edits = drafts.flatMap((draft) => {
    try {
      return [draft()];
    } catch (error) {
      if (!(error instanceof LullError)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (edits.length === 0 && refusals[0]) throw refusals[0];
  return edits;
}

function draftEdits({ reading, corpus }: OpenFolder, fragment: Fragment): NoteEdit[] {
  if (fragment.written) throw new LullError(`Lull has already written this in ${fragment.written.path}.`);
  if (fragment.kind !== 'resonance') {
    const text = [fragment.text, fragment.remark].filter(Boolean).join('\n\n');
    const sources = [...new Set(fragment.sources.map(({ note }) => note.path))];
    return [reading.draftNote({ title: titleOf(fragment), text, sources })];
  }
  const { from, to, remark } = fragment;
  const { notes, links } = corpus.graph;
  const ends = [from, to].map((path) => notes.findIndex((note) => note.path === path));
  if (ends.includes(-1)) throw new LullError(`${ends[0] === -1 ? from : to} is no longer there.`);
  if (links.some((link) => link.from !== link.to && ends.includes(link.from) && ends.includes(link.to))) {
    throw new LullError('These two notes are linked already.');
  }
  return draftEither([
    () => reading.draftLink({ from, to, remark }),
    () => reading.draftLink({ from: to, to: from, remark }),
  ]);
}

export async function previewWrite(
  context: Context,
  { id }: Input<'previewWrite'>,
  work: Work,
): Promise<NoteEdit[]> {
  await settleEdits(context);
  return withFolder(context, findFragment(context, id).folder, work, (folder) =>
    draftEdits(folder, findFragment(context, id)),
  );
}

/** Makes a previewed edit, which also promotes the fragment. Only what Lull would draft at this moment is written. */
export function write(context: Context, { id, edit }: Input<'write'>, work: Work): Promise<Fragment> {
  const { journal } = context;
  return withFolder(context, findFragment(context, id).folder, work, (folder) =>
    inEditTurn(context, () => {
      const current = draftEdits(folder, findFragment(context, id)).find(({ path }) => path === edit.path);
      if (current?.beforeHash !== edit.beforeHash || current.addition !== edit.addition) {
        throw new LullError(
          `${edit.path} has changed since the preview, so nothing was written. Check the line and try again.`,
        );
      }
      promote(context, { id });
      makeEdit(journal, id, [{ folder, change: current }]);
      return findFragment(context, id);
    }),
  );
}
