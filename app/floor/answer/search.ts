import { wordsOf } from '../../text/words.ts';
import { areLinked, type Floor } from '../index/floor.ts';
import type { Match } from './compare.ts';
import { matchIn, type PassageTest } from './match.ts';
import type { Query } from './query.ts';
import { rankNotes } from './rank.ts';

// The way into the search, which starts from the user's words where the floor starts from chance:
//   query    turns what is asked into vectors
//   rank     orders the notes by their words, their meaning and one hop of their links
//   match    picks a note's passage
//   compare  quotes it, and says how well it meets the query
// `writing` and `question` choose from its answers those that are worth a place in a morning.

export interface Answer extends Match {
  readonly note: number;
  /** From 0 to 1. It is 1 for a note that the query names. */
  readonly score: number;
  /** From 0 to 1, and high only if the note is relevant and its passage shows that. A morning goes by this. */
  readonly merit: number;
}

interface Scope {
  readonly count: number;
  readonly isAllowed?: (note: number) => boolean;
  readonly mayQuote?: PassageTest;
}

/** The notes that answer a query, best first. Those already linked with its own note are left out. */
export function search(floor: Floor, query: Query, { count, isAllowed, mayQuote }: Scope): Answer[] {
  const isWanted = (note: number): boolean =>
    (query.note === null || !areLinked(floor, query.note, note)) && (isAllowed?.(note) ?? true);
  const named = query.note === null ? notesNamedBy(floor, query).filter(isWanted) : [];
  const hasText = (note: number): boolean => floor.firstPassages[note] !== floor.firstPassages[note + 1];
  const ranked = rankNotes(floor, query, count, (note) => hasText(note) && isWanted(note));
  return [
    ...named.map((note) => ({ note, score: 1 })),
    ...ranked
      .filter(({ item }) => !named.includes(item))
      .map(({ item, amount }) => ({ note: item, score: amount / (1 + amount) })),
  ]
    .slice(0, count)
    .map(({ note, score }) => {
      const match = matchIn(floor, query, note, mayQuote);
      return { ...match, note, score, merit: Math.sqrt(score * match.strength) };
    });
}

/** By all of its words, since a title may be a date or consist of stop words. */
function notesNamedBy({ notes }: Floor, { passages: [first, ...rest] }: Query): number[] {
  const spelling = (text: string): string => wordsOf(text).join(' ') || text.trim();
  if (!first || rest.length > 0) return [];
  const wanted = spelling(first.passage.text);
  // Splitting every name of a folder into words would take longer than the search.
  const [opening = ''] = wanted.split(' ');
  const isWanted = (name: string): boolean =>
    name.normalize().toLowerCase().includes(opening) && spelling(name) === wanted;
  return notes.flatMap(({ names }, note) => (names.some(isWanted) ? note : []));
}
