import type { Kind } from '../../contract/fragment.ts';
import type { Way } from '../../contract/note-edit.ts';

/** A morning shows these in turn. Each has its own number of places. */
export const SECTIONS = ['questions', 'pairs', 'ideas'] as const;
export type Section = (typeof SECTIONS)[number];

interface Treatment {
  readonly section: Section;
  /** How it is written into the notes, unless the user chooses another way. */
  readonly way: Way;
  /** Whether the `linkOnPromote` setting writes its first plan without asking. */
  readonly followsLinkOnPromote: boolean;
}

const idea: Treatment = { section: 'ideas', way: 'note', followsLinkOnPromote: false };

export const TREATMENT: Readonly<Record<Kind, Treatment>> = {
  resonance: { section: 'pairs', way: 'end', followsLinkOnPromote: true },
  glimpse: idea,
  hypothesis: idea,
  question: { section: 'questions', way: 'note', followsLinkOnPromote: false },
};
