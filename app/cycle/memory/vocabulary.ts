import { languageOf } from '../../floor/text/language.ts';
import { createLexicon, termOfForm } from '../../floor/text/lexicon.ts';
import { splitWords } from '../../floor/text/words.ts';
import { highest } from './draw.ts';

/** Enough texts to tell a folder's language by. */
const LANGUAGE_SAMPLE = 200;

/** Compares texts by the words that they share, in which rare words count for more. */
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
  const lexicon = createLexicon(languageOf(texts.slice(0, LANGUAGE_SAMPLE).map(splitWords)));
  const termOf = (word: string): number => termOfForm(lexicon.lookUp(word).form);
  const hasContent = lexicon.contentTest([]);
  const contentOf = (text: string): string[] =>
    splitWords(text)
      .map((word) => word.text)
      .filter((word) => hasContent(lexicon.lookUp(word)));

  const known = new Map<string, ReadonlySet<number>>();
  function termsOf(text: string): ReadonlySet<number> {
    const terms = known.get(text) ?? new Set(contentOf(text).map(termOf));
    known.set(text, terms);
    return terms;
  }

  const uses = new Map<number, number>();
  for (const text of texts) for (const term of termsOf(text)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const rarity = (term: number): number => Math.log(1 + texts.length / (uses.get(term) ?? 1));
  const weigh = (terms: ReadonlySet<number>): number =>
    terms.values().reduce((sum, term) => sum + rarity(term) ** 2, 0);

  function likeness(a: string, b: string): number {
    const [first, second] = [termsOf(a), termsOf(b)];
    if (first.isDisjointFrom(second)) return 0;
    return Math.min(1, weigh(first.intersection(second)) / Math.sqrt(weigh(first) * weigh(second)));
  }

  return {
    termsOf,
    likeness,
    closest(text, items, count, textOf) {
      const related = items.filter((item) => !termsOf(text).isDisjointFrom(termsOf(textOf(item))));
      return highest(related, count, (item) => likeness(text, textOf(item)));
    },
    keyWords(text, count) {
      const words = [...new Set(contentOf(text))];
      const rarest = highest(words, count, (word) => rarity(termOf(word)));
      return words.filter((word) => rarest.includes(word));
    },
  };
}
