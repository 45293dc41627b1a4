import { LullError } from '../../contract/errors.ts';
import {
  endsOf,
  joinedNotes,
  type Fragment,
  type IdeaFragment,
  type Kind,
  type QuestionFragment,
  type ResonanceFragment,
} from '../../contract/fragment.ts';
import type { Plan } from '../../contract/note-edit.ts';
import type { OpenFolder } from '../read/open-folder.ts';

/** A morning shows these in turn. Each has its own number of places. */
export const SECTIONS = ['questions', 'pairs', 'ideas'] as const;
export type Section = (typeof SECTIONS)[number];

interface Treatment {
  readonly section: Section;
  /** Whether the `linkOnPromote` setting writes its first plan without asking. */
  readonly followsLinkOnPromote: boolean;
}

const idea: Treatment = { section: 'ideas', followsLinkOnPromote: false };

export const TREATMENT: Readonly<Record<Kind, Treatment>> = {
  resonance: { section: 'pairs', followsLinkOnPromote: true },
  glimpse: idea,
  hypothesis: idea,
  question: { section: 'questions', followsLinkOnPromote: false },
};

export interface Draft {
  /** The note that it would add to, if the user may choose by that. */
  readonly into?: string;
  /** Throws if that file cannot take the change. */
  readonly plan: () => Plan;
}

/** What Lull can write for a card, to choose from. `folderAt` gives any folder that one of its notes is in. */
export function draftsFor(fragment: Fragment, folderAt: (root: string) => OpenFolder): Draft[] {
  switch (fragment.kind) {
    case 'resonance':
      return linkDrafts(fragment, folderAt(fragment.folder));
    case 'glimpse':
    case 'hypothesis':
    case 'question':
      return [{ plan: () => notePlan(fragment, folderAt(fragment.folder)) }];
  }
}

/** A link in either note. */
function linkDrafts(pair: ResonanceFragment, { root, reading, corpus }: OpenFolder): Draft[] {
  const [{ path: from }, { path: to }] = endsOf(pair);
  const { notes, links } = corpus.graph;
  const ends = [from, to].map((path) => notes.findIndex((note) => note.path === path));
  if (ends.includes(-1)) throw new LullError(`${ends[0] === -1 ? from : to} is no longer there.`);
  if (links.some((link) => link.from !== link.to && ends.includes(link.from) && ends.includes(link.to))) {
    throw new LullError('These two notes are linked already.');
  }
  return [
    { from, to },
    { from: to, to: from },
  ].map((link) => ({
    into: link.from,
    plan: () => ({ changes: [{ ...reading.draftLink({ ...link, remark: pair.remark }), folder: root }] }),
  }));
}

function notePlan(idea: IdeaFragment | QuestionFragment, { root, reading }: OpenFolder): Plan {
  const note = reading.draftNote({
    title: titleOf(idea),
    text: [idea.text, idea.remark].filter(Boolean).join('\n\n'),
    sources: joinedNotes(idea).map(({ path }) => path),
  });
  return { changes: [{ ...note, folder: root }] };
}

const TITLE_LETTERS = 60;

/** The idea's opening words. A script without spaces is cut at the limit. */
function titleOf({ text }: { readonly text: string }): string {
  const letters = [...text];
  const opening = letters.slice(0, TITLE_LETTERS).join('');
  return (letters.length > TITLE_LETTERS ? opening.replace(/\s+\S*$/, '') : opening).replace(/\p{P}+$/u, '');
}
