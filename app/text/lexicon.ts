import { isCode } from './codes.ts';
import { japaneseStem } from './japanese.ts';
import { isEverydayWord, likeliestLanguage, stemmerFor, stopWordLanguagesOf } from './language.ts';
import { isPlaceholder } from './placeholders.ts';

/** The low bits of a form, which tell apart words that share a stem. */
const VARIANT_BITS = 3;

export const termOfForm = (form: number): number => form >> VARIANT_BITS;

/**
 * Numbers a folder's words. "Mind" and "minds" are one form, which is how names are matched;
 * "mindful" is another form of the same term, and terms are what two passages share.
 */
export interface Lexicon {
  readonly lookUp: (word: string) => Entry;
  readonly termCount: () => number;
  /** Numbers, dates, ticket ids, hashes and stray letters. */
  readonly isNoise: (term: number) => boolean;
  /** Words such as "help", which are common in the language however rare they are in the folder. */
  readonly isEveryday: (term: number) => boolean;
  /** For one note's words, a test for those that can be evidence. A note may be in a language of its own. */
  readonly contentTest: (passages: readonly (readonly Entry[])[]) => (word: Entry) => boolean;
}

interface Entry {
  readonly form: number;
  /** It is noise, or a stop word of English or of the folder's language. */
  readonly isStopWord: boolean;
  readonly stopWordIn: readonly string[];
}

const ELISION = /'s$|^[cdjlmnst]'/;
const ENGLISH_INFLECTION = /(?:ie[sd]|y|e[sd]?|(?<!s)s|ings?)$/;
/** Only a code keeps a hyphen inside it. */
const NOISE = /^\d|\d.*\d.*\d|-|^.$|^\w\w$/u;

export function createLexicon(language: string): Lexicon {
  const stem = stemmerFor(language);
  const entries = new Map<string, Entry>();
  const terms = new Map<string, number>();
  const noise = new Set<number>();
  const everyday = new Set<number>();

  function enter(word: string): Entry {
    const folded = word.normalize('NFKC').replace('’', "'");
    const plain = japaneseStem(folded.replace(ELISION, ''));
    const isNoise = NOISE.test(plain) || isCode(plain);
    const root = stem(plain);
    const term = terms.get(root) ?? terms.size;
    if (term === terms.size && isNoise) noise.add(term);
    if (isEverydayWord(plain, language)) everyday.add(term);
    terms.set(root, term);
    const suffixLength = language === 'en' ? plain.replace(ENGLISH_INFLECTION, '').length - root.length : 0;
    const variant = Math.min(Math.max(0, suffixLength), 2 ** VARIANT_BITS - 1);
    const stopWordIn = stopWordLanguagesOf(stopWordLanguagesOf(folded).length > 0 ? folded : plain);
    const isStopWord =
      isNoise || isPlaceholder(plain) || stopWordIn.includes('en') || stopWordIn.includes(language);
    const entry = { form: (term << VARIANT_BITS) | variant, isStopWord, stopWordIn };
    entries.set(word, entry);
    return entry;
  }

  return {
    lookUp: (word) => entries.get(word) ?? enter(word),
    termCount: () => terms.size,
    isNoise: (term) => noise.has(term),
    isEveryday: (term) => everyday.has(term),
    contentTest(passages) {
      const own = likeliestLanguage(passages);
      return ({ isStopWord, stopWordIn }) => !isStopWord && !stopWordIn.includes(own);
    },
  };
}
