import type { Quotes } from '../contract/resonance.ts';
import { splitWords } from './text/words.ts';

/** A card with more than this share of its marked words marked before has the same subject again. */
const SAME_SUBJECT_SHARE = 2 / 3;

/** What the user has just been told. */
export interface Told {
  readonly add: (quotes: Quotes) => void;
  /** Whether a card has two other passages, and mostly other words to point at. */
  readonly isNews: (quotes: Quotes) => boolean;
}

export function toldBy(cards: readonly Quotes[]): Told {
  const passages = new Set<string>();
  const words = new Set<string>();
  function add(quotes: Quotes): void {
    for (const { text } of quotes) passages.add(text);
    for (const word of markedWords(quotes)) words.add(word);
  }
  cards.forEach(add);
  return {
    add,
    isNews(quotes) {
      const marked = markedWords(quotes);
      const isSameSubject = marked.intersection(words).size > SAME_SUBJECT_SHARE * marked.size;
      return !isSameSubject && quotes.every(({ text }) => !passages.has(text));
    },
  };
}

function markedWords(quotes: Quotes): Set<string> {
  const marked = quotes.flatMap(({ text, marks }) => marks.map(([start, end]) => text.slice(start, end)));
  return new Set(splitWords(marked.join(' ')).map(({ text }) => text));
}
