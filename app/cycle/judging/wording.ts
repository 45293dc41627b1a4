import type { Flaw } from '../../contract/cycle-event.ts';
import { quotesHold, wordsOf } from '../find-quote.ts';
import { isInOtherLanguage } from '../language.ts';
import { isProse } from '../memory/cut-up.ts';
import type { Vocabulary } from '../memory/vocabulary.ts';
import { liftedFrom, repeatedShare } from '../overlap.ts';
import type { Source } from '../thought.ts';

// What code can tell of a text without a model. A small model calls nearly anything clear, so these come first.

const MIN_WORDS = 6;
const MAX_REPEATED_SHARE = 0.1;
/** A text with fewer different words than this, for its length, is stuck in a loop. */
const MIN_VARIETY = 0.45;
const MAX_LIFTED_SHARE = 0.35;
/** A text that brings fewer words of its own only splices its sources. */
const MIN_OWN_TERMS = 2;

export function isGarbled(text: string, sources: readonly Source[]): boolean {
  const words = wordsOf(text);
  return (
    words.length < MIN_WORDS ||
    new Set(words).size < MIN_VARIETY * words.length ||
    repeatedShare(text) > MAX_REPEATED_SHARE ||
    !isProse(text) ||
    isInOtherLanguage(text, sources.map(({ quote }) => quote).join(' '))
  );
}

export function isWholeSentence(text: string): boolean {
  return /\p{Sentence_Terminal}["”’')]?$/u.test(text);
}

function isRestatement({ termsOf }: Vocabulary, text: string, sources: readonly Source[]): boolean {
  const given = sources.flatMap(({ title, quote }) => [title, quote]);
  return (
    liftedFrom(given)(text) > MAX_LIFTED_SHARE ||
    termsOf(text).difference(termsOf(given.join('\n'))).size < MIN_OWN_TERMS
  );
}

/** It takes a word from each source that no other source could have given it, and makes up no quote. */
export function isGrounded({ termsOf }: Vocabulary, text: string, sources: readonly Source[]): boolean {
  const wordsIn = (some: readonly Source[]): string =>
    some.map(({ title, quote }) => `${title}\n${quote}`).join('\n');
  const drawsOn = (source: Source): boolean => {
    const others = termsOf(wordsIn(sources.filter((other) => other !== source)));
    return !termsOf(text).isDisjointFrom(termsOf(wordsIn([source])).difference(others));
  };
  return sources.every(drawsOn) && quotesHold(text, [wordsIn(sources)]);
}

export function flawInWording(vocabulary: Vocabulary, text: string, sources: readonly Source[]): Flaw | null {
  if (isGarbled(text, sources)) return 'incoherent';
  if (isRestatement(vocabulary, text, sources)) return 'restatement';
  return isGrounded(vocabulary, text, sources) ? null : 'ungrounded';
}
