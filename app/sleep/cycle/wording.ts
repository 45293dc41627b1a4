import type { Flaw } from '../../contract/cycle-event.ts';
import type { SourceQuote, Thought } from '../../contract/thought.ts';
import { isInOtherLanguage } from '../../text/language-name.ts';
import { liftedFrom, quotesHold, repeatedShare } from '../../text/overlap.ts';
import { endsSentence, isProse } from '../../text/prose.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import { splitWords, wordsOf } from '../../text/words.ts';

// What code can tell of a text without a model. A small model calls nearly anything clear, so these come first.

const MIN_WORDS = 6;
const MAX_REPEATED_SHARE = 0.1;
/** A text with fewer different words than this, for its length, is stuck in a loop. */
const MIN_VARIETY = 0.45;
const MAX_LIFTED_SHARE = 0.35;
/** A text that brings fewer words of its own only splices its sources. */
const MIN_OWN_TERMS = 2;
/** With fewer, it passes for an idea in the journal but reads as a paraphrase on a card. */
const MORNING_OWN_TERMS = 4;
/** So does a long one that is mostly made of its sources' words, however it orders them. */
const MORNING_OWN_SHARE = 0.45;
/** The prompts ask for 25. A model that runs on is stringing its sources' clauses together. */
const MORNING_WORDS = 28;
/** "As the Bread note suggests" is the prompt showing through. The prompts are in English, and so is this slip. */
const TALK_OF_NOTES = /\b(?:the|both|these|each)(?: \S+){0,4} notes?\b/i;
/** An idea of a sentence or two that has this many words twice in the same order is going in circles. */
const STAMMER_WORDS = 3;
/** A prompt's example shares one word with a sound reply now and then, and two seldom. */
const MAX_EXAMPLE_TERMS = 1;

export function wordingOf({ title, quote }: SourceQuote): string[] {
  return [title, quote];
}

/** llama.cpp takes `the 'soil'` for a contraction that was split, and drops the space. */
const GLUED_QUOTE = /(?<=\p{L})(?='(?:s|m|re|ve)\p{L}{2,}[^']{0,60}'(?!\p{L}))/gu;

/** On one line, and without quotation marks round a word or two, which quote nobody. */
export function tidy(reply: string): string {
  return reply
    .replace(/\s+/g, ' ')
    .replace(GLUED_QUOTE, ' ')
    .replace(
      /(?<![\p{L}\p{N}])["“'‘]([\p{L}-]+(?: [\p{L}-]+)?)["”'’](?![\p{L}\p{N}])/gu,
      (whole, words: string) => (wordsOf(words).length <= 2 ? words : whole),
    )
    .trim();
}

/** It speaks of what only a prompt's examples hold, and not the text that it was `given`. */
export function copiesExample(
  { termsOf }: Vocabulary,
  text: string,
  prompt: string,
  given: readonly string[],
): boolean {
  const examples = (prompt.match(/(?<=^\{"\w+": ).*/gm) ?? []).join('\n').replace(/"\w+":/g, '');
  return (
    termsOf(text)
      .intersection(termsOf(examples))
      .difference(termsOf(given.join('\n'))).size > MAX_EXAMPLE_TERMS
  );
}

export function isGarbled(text: string, sources: readonly SourceQuote[]): boolean {
  const words = wordsOf(text);
  return (
    words.length < MIN_WORDS ||
    new Set(words).size < MIN_VARIETY * words.length ||
    repeatedShare(text) > MAX_REPEATED_SHARE ||
    !isProse(text) ||
    isInOtherLanguage(text, sources.map(({ quote }) => quote).join(' '))
  );
}

function isRestatement({ termsOf }: Vocabulary, text: string, sources: readonly SourceQuote[]): boolean {
  const given = sources.flatMap(wordingOf);
  return (
    liftedFrom(given)(text) > MAX_LIFTED_SHARE ||
    termsOf(text).difference(termsOf(given.join('\n'))).size < MIN_OWN_TERMS
  );
}

/** It takes a word from each source that no other source could have given it, and makes up no quote. */
export function isGrounded({ termsOf }: Vocabulary, text: string, sources: readonly SourceQuote[]): boolean {
  const wordsIn = (some: readonly SourceQuote[]): string => some.flatMap(wordingOf).join('\n');
  const drawsOn = (source: SourceQuote): boolean => {
    const others = termsOf(wordsIn(sources.filter((other) => other !== source)));
    return !termsOf(text).isDisjointFrom(termsOf(wordsIn([source])).difference(others));
  };
  return sources.every(drawsOn) && quotesHold(text, [wordsIn(sources)]);
}

/** The last and strictest test, for the two ideas that are put before the user. A gist's words are not its own. */
export function readsWell(
  { termsOf }: Vocabulary,
  { text, sources }: Pick<Thought, 'text' | 'sources'>,
  gists: readonly string[],
): boolean {
  const given = [...sources.flatMap(wordingOf), ...gists].join('\n');
  const ownTerms = termsOf(text).difference(termsOf(given)).size;
  const words = splitWords(text).map((word) => word.text);
  const runs = words.slice(STAMMER_WORDS - 1).map((_, at) => words.slice(at, at + STAMMER_WORDS).join(' '));
  return (
    endsSentence(text) &&
    words.length <= MORNING_WORDS &&
    new Set(runs).size === runs.length &&
    ownTerms >= Math.max(MORNING_OWN_TERMS, MORNING_OWN_SHARE * termsOf(text).size) &&
    (!TALK_OF_NOTES.test(text) || sources.some(({ quote }) => /\bnotes?\b/i.test(quote)))
  );
}

export function flawInWording(
  vocabulary: Vocabulary,
  text: string,
  sources: readonly SourceQuote[],
): Flaw | null {
  if (isGarbled(text, sources)) return 'incoherent';
  if (isRestatement(vocabulary, text, sources)) return 'restatement';
  return isGrounded(vocabulary, text, sources) ? null : 'ungrounded';
}
