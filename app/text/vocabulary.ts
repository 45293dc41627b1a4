import memoize from 'memoize';
import { highest } from '../contract/random.ts';
import { detectLanguage } from './language.ts';
import { createLexicon, termOfForm } from './lexicon.ts';
import { sortedSet } from './sparse-rows.ts';
import { cosine, tfIdf, toUnitLength, type SparseVector } from './tf-idf.ts';
import { splitWords } from './words.ts';

/** Enough texts to tell a folder's language by. */
const LANGUAGE_SAMPLE = 200;

/** Compares short texts by their TF-IDF cosine. */
export interface Vocabulary {
  /** The stems of the words that say something. */
  readonly termsOf: (text: string) => ReadonlySet<number>;
  /** From 0 to 1. */
  readonly likeness: (a: string, b: string) => number;
  /** The `count` items most like `text`, among those that share a word with it. */
  readonly closest: <Item>(
    text: string,
    items: readonly Item[],
    count: number,
    textOf: (item: Item) => string,
  ) => Item[];
  /** The words of a text that say most, in the order written. */
  readonly keyWords: (text: string, count: number) => string[];
}

export function learnVocabulary(texts: readonly string[]): Vocabulary {
  const lexicon = createLexicon(detectLanguage(texts.slice(0, LANGUAGE_SAMPLE).map(splitWords)));
  const termOf = (word: string): number => termOfForm(lexicon.lookUp(word).form);
  const hasContent = lexicon.contentTest([]);
  const contentOf = (text: string): string[] =>
    splitWords(text)
      .map((word) => word.text)
      .filter((word) => hasContent(lexicon.lookUp(word)));

  const termsOf = memoize((text: string): ReadonlySet<number> => new Set(contentOf(text).map(termOf)));

  const frequencies = new Map<number, number>();
  for (const text of texts)
    for (const term of termsOf(text)) frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
  // The texts are a sentence or two, in which saying a word twice means little.
  const weightOf = (term: number): number => tfIdf(1, frequencies.get(term) ?? 1, Math.max(1, texts.length));
  const vectorOf = memoize((text: string): SparseVector => {
    const terms = sortedSet([...termsOf(text)]);
    return { terms, weights: toUnitLength(Array.from(terms, weightOf)) };
  });
  const likeness = (a: string, b: string): number => Math.min(1, cosine(vectorOf(a), vectorOf(b)));

  return {
    termsOf,
    likeness,
    closest(text, items, count, textOf) {
      const related = items.filter((item) => !termsOf(text).isDisjointFrom(termsOf(textOf(item))));
      return highest(related, count, (item) => likeness(text, textOf(item)));
    },
    keyWords(text, count) {
      const words = [...new Set(contentOf(text))];
      const rarest = highest(words, count, (word) => weightOf(termOf(word)));
      return words.filter((word) => rarest.includes(word));
    },
  };
}
