import { isFillerIn, languageOf, stemmerFor } from './language.ts';
import type { Word } from './words.ts';

/** The low bits of a form, which tell apart words that share a stem. */
export const VARIANT_BITS = 3;

/**
 * Numbers a folder's words. "Mind" and "minds" are one form, which is how names are matched;
 * "mindful" is another form of the same term, and terms are what two passages share.
 */
export interface Lexicon {
  readonly formOf: (word: string) => number;
  readonly termCount: () => number;
  /** Numbers, dates, hashes and stray letters. */
  readonly isNoise: (term: number) => boolean;
  /** For one note's words, a test for those that can be evidence. A note may be in a language of its own. */
  readonly contentTest: (passages: readonly (readonly Word[])[]) => (word: string) => boolean;
}

const ELISION = /'s$|^[cdjlmnst]'/;
const ENGLISH_INFLECTION = /(?:ie[sd]|y|e[sd]?|(?<!s)s|ings?)$/;
const NOISE = /^\d|\d.*\d.*\d|^.$|^\w\w$/u;

export function createLexicon(language: string): Lexicon {
  const stem = stemmerFor(language);
  const terms = new Map<string, number>();
  const forms = new Map<string, number>();
  const noise = new Set<number>();

  function formOf(word: string): number {
    const known = forms.get(word);
    if (known !== undefined) return known;
    const plain = word.normalize('NFKC').replace(ELISION, '');
    const root = stem(plain);
    const term = terms.get(root) ?? terms.size;
    if (term === terms.size && NOISE.test(plain)) noise.add(term);
    terms.set(root, term);
    const suffixLength = language === 'en' ? plain.replace(ENGLISH_INFLECTION, '').length - root.length : 0;
    const form = (term << VARIANT_BITS) | Math.min(Math.max(0, suffixLength), 2 ** VARIANT_BITS - 1);
    forms.set(word, form);
    return form;
  }

  return {
    formOf,
    termCount: () => terms.size,
    isNoise: (term) => noise.has(term),
    contentTest(passages) {
      const languages = ['en', language, languageOf(passages)];
      return (word) => !isFillerIn(languages, word) && !noise.has(formOf(word) >> VARIANT_BITS);
    },
  };
}
