import { isCode } from './codes.ts';
import { hashOf } from './hashing.ts';
import { japaneseStem } from './japanese.ts';
import { isEverydayWord, likeliestLanguage, stemmerFor, stopWordLanguagesOf } from './language.ts';
import { Numbering } from './numbering.ts';
import { isPlaceholder } from './placeholders.ts';

/** The low bits of a form, which tell apart words that share a stem. */
export const VARIANT_BITS = 3;

export const termOfForm = (form: number): number => form >> VARIANT_BITS;

/**
 * Numbers a folder's words. "Mind" and "minds" are one form, which is how names are matched;
 * "mindful" is another form of the same term, and terms are what two passages share.
 */
export interface Lexicon {
  readonly lookUp: (word: string) => Entry;
  /** By the hashes of their stems. */
  readonly terms: Numbering;
  /** For one note's words, a test for those that can be evidence. A note may be in a language of its own. */
  readonly contentTest: (passages: readonly (readonly Entry[])[]) => (word: Entry) => boolean;
}

interface Entry {
  readonly form: number;
  /** A number, a date, a ticket's id, a hash or a stray letter. */
  readonly isNoise: boolean;
  /** A word such as "help", which is common in the language however rare it is in the folder. */
  readonly isEveryday: boolean;
  /** It is noise, or a stop word of English or of the folder's language. */
  readonly isStopWord: boolean;
  readonly stopWordIn: readonly string[];
}

const ELISION = /'s$|^[cdjlmnst]'/;
const ENGLISH_INFLECTION = /(?:ie[sd]|y|e[sd]?|(?<!s)s|ings?)$/;
/** Only a code keeps a hyphen inside it. */
const NOISE = /^\d|\d.*\d.*\d|-|^.$|^\w\w$/u;

/** The terms that are `known`, by their hashes, keep their numbers. */
export function createLexicon(language: string, known?: Float64Array): Lexicon {
  const stem = stemmerFor(language);
  // By hash, since a `Map` takes several times as long to find a string that has just been cut from a text.
  const words = new Numbering();
  const entries: Entry[] = [];
  const terms = new Numbering(known);

  function enter(word: string): Entry {
    const folded = word.normalize('NFKC').replace('’', "'");
    const plain = japaneseStem(folded.replace(ELISION, ''));
    const isNoise = NOISE.test(plain) || isCode(plain);
    const root = stem(plain);
    const term = terms.add(hashOf(root));
    const suffixLength = language === 'en' ? plain.replace(ENGLISH_INFLECTION, '').length - root.length : 0;
    const variant = Math.min(Math.max(0, suffixLength), 2 ** VARIANT_BITS - 1);
    const stopWordIn = stopWordLanguagesOf(stopWordLanguagesOf(folded).length > 0 ? folded : plain);
    const isStopWord =
      isNoise || isPlaceholder(plain) || stopWordIn.includes('en') || stopWordIn.includes(language);
    const isEveryday = isEverydayWord(plain, language);
    return { form: (term << VARIANT_BITS) | variant, isNoise, isEveryday, isStopWord, stopWordIn };
  }

  return {
    lookUp: (word) => (entries[words.add(hashOf(word))] ??= enter(word)),
    terms,
    contentTest(passages) {
      const own = likeliestLanguage(passages);
      return ({ isStopWord, stopWordIn }) => !isStopWord && !stopWordIn.includes(own);
    },
  };
}
