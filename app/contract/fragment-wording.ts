import { ageInWords, questionOutcome } from './answer-wording.ts';
import {
  isAcrossPair,
  notesInRole,
  joinedNotes,
  type Fragment,
  type Opinion,
  type ResonanceFragment,
  type Retirement,
} from './fragment.ts';
import type { NoteEdit } from './note-edit.ts';
import type { Lane } from './resonance.ts';

/** What a sort of pair is called. */
interface PairWording {
  readonly name: string;
  readonly tag: string;
  readonly plainly: string;
  readonly meaning: string;
}

const LANES: Record<Lane, PairWording> = {
  near: {
    name: 'A near pair',
    tag: 'near',
    plainly: 'Near in subject',
    meaning: 'They name or resemble each other.',
  },
  far: {
    name: 'A far pair',
    tag: 'far',
    plainly: 'Far apart',
    meaning: 'They neither name nor resemble each other.',
  },
};

const ECHO: PairWording = {
  name: 'An echo',
  tag: 'echo',
  plainly: 'An echo',
  meaning: 'They share few words, but a small sentence model reads the marked sentences as alike.',
};

const WRITING: PairWording = {
  name: 'An answer',
  tag: 'you wrote',
  plainly: 'An answer to what you wrote',
  meaning: 'Lull started from the first passage, and looked for the one that meets it best.',
};

const ACROSS: PairWording = {
  name: 'A pair across folders',
  tag: 'across folders',
  plainly: 'One may help the other',
  meaning: 'They lie in two folders. Promote it to copy what one has learnt into the other.',
};

export function describePair(pair: ResonanceFragment): PairWording {
  const { lane, foundBy } = pair;
  if (isAcrossPair(pair)) return ACROSS;
  return { walk: LANES[lane], echo: ECHO, writing: WRITING }[foundBy];
}

/** What a card says beside its passages, for the command, the export and the window's lists. */
interface Wording {
  /** What sort of card it is, such as "A far pair". */
  readonly name: string;
  /** The same in a word, after its title. */
  readonly tag: string;
  readonly title: string;
  /** Its main sentence. */
  readonly lead: string;
  /** The model that wrote `lead`, if one did. */
  readonly author: string | null;
  readonly opinion: Opinion | null;
}

export function describeCard(fragment: Fragment): Wording {
  switch (fragment.kind) {
    case 'resonance':
      return {
        name: describePair(fragment).name,
        tag: describePair(fragment).tag,
        title: joinedNotes(fragment)
          .map(({ title }) => title)
          .join(' ↔ '),
        lead: fragment.times
          ? `What you wrote meets a passage ${ageInWords(fragment.times)}. ${fragment.why}`
          : fragment.why,
        author: null,
        opinion: fragment.opinion,
      };
    case 'glimpse':
    case 'hypothesis':
      return {
        name: `A ${fragment.kind}`,
        tag: 'model-written',
        title: `A ${fragment.kind}${fragment.question === null ? '' : ` on “${fragment.question}”`}`,
        lead: fragment.text,
        author: fragment.model,
        opinion: null,
      };
    case 'question':
      return {
        name: 'Your question',
        tag: 'your question',
        title: fragment.text,
        lead: questionOutcome(fragment),
        author: null,
        opinion: null,
      };
  }
}

/** The chain of links between a card's notes, or an empty string. */
export function pathInWords(fragment: Fragment): string {
  return notesInRole(fragment, 'path')
    .map(({ title }) => title)
    .join(' → ');
}

const RETIREMENTS: Record<Retirement, string> = {
  linked: 'You have linked these since',
  gone: 'One of its notes is gone',
  faded: 'No longer strong enough for a morning',
};

/** What became of a fragment, or null while it awaits a verdict. */
export function outcomeOf({ verdict, dismissedAs, retired }: Fragment): string | null {
  if (verdict === 'promoted') return 'Promoted';
  if (verdict === 'dismissed') return dismissedAs ? `Dismissed as ${dismissedAs}` : 'Dismissed';
  return retired && RETIREMENTS[retired];
}

/** Where a change goes, in words that its path completes. */
export function placeOfChange({ path, beforeHash, splices }: NoteEdit): string {
  if (beforeHash === null) return 'In a new note,';
  if (splices && path === 'MEMORY.md') return 'In the index,';
  return splices ? 'Beside the passage in' : 'At the end of';
}

/** A program and its arguments, with quotes where they show which words are one. */
export function commandInWords(command: readonly string[]): string {
  return command.map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(' ');
}

/** Such as "rye, oats and barley". `Intl.ListFormat` says the same, and takes 20 ms to start. */
export function listInWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}
