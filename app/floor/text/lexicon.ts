import { isFillerIn, languageOf, stemmerFor } from './language.ts';
import { isUnspaced, type Word } from './words.ts';

/** Gives a number, its term, to each stem in a folder: "reinforce" and "reinforcing" are one term. */
export interface Lexicon {
  readonly termOf: (word: string) => number;
  readonly size: () => number;
  /** For one note's words, a test for those that can be evidence. A note may be in a language of its own. */
  readonly contentTest: (passages: readonly (readonly Word[])[]) => (word: string) => boolean;
}

export function createLexicon(language: string): Lexicon {
  const stem = stemmerFor(language);
  const byStem = new Map<string, number>();
  const byWord = new Map<string, number>();
  /** Numbers, dates, hashes and stray letters. */
  const noise = new Set<number>();

  function termOf(word: string): number {
    const known = byWord.get(word);
    if (known !== undefined) return known;
    const root = stem(word.normalize('NFKC').replace(/'s$|^[cdjlmnst]'/, ''));
    const term = byStem.get(root) ?? byStem.size;
    if (term === byStem.size && isNoise(word)) noise.add(term);
    byStem.set(root, term);
    byWord.set(word, term);
    return term;
  }

  return {
    termOf,
    size: () => byStem.size,
    contentTest(passages) {
      const languages = ['en', language, languageOf(passages)];
      return (word) => !noise.has(termOf(word)) && !isFillerIn(languages, word);
    },
  };
}

function isNoise(word: string): boolean {
  return /^\d|\d.*\d.*\d/.test(word) || word.length < (isUnspaced(word) || /\P{ASCII}/u.test(word) ? 2 : 3);
}
