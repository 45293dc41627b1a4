import type { Passage } from '../../contract/graph.ts';
import { termOfForm, type Lexicon } from '../../text/lexicon.ts';
import { CODE_GAP, endsSentence, isLeadIn, type Span } from '../../text/prose.ts';
import { splitWords, type Word } from '../../text/words.ts';
import { CLARITY, TEXT } from '../weights.ts';
import { isBoilerplate, isWithin, signpostsIn } from './boilerplate.ts';
import { ramp } from './scales.ts';

// A token is a word as one integer: its form, and four flags in the low bits.
const CONTENT = 1;
const IN_REFERENCE = 2;
const AFTER_BREAK = 4;
const IN_CODE = 8;
const FLAG_BITS = 4;
const BREAK = /[^\s-]/;

export const formIn = (token: number): number => token >> FLAG_BITS;
export const termIn = (token: number): number => termOfForm(formIn(token));
export const isContent = (token: number): boolean => (token & CONTENT) !== 0;
/** Inside a link to a note, a tag or an unwritten link. */
export const isInReference = (token: number): boolean => (token & IN_REFERENCE) !== 0;
const isInCode = (token: number): boolean => (token & IN_CODE) !== 0;
/** Punctuation parts it from the word before. */
const isAfterBreak = (token: number): boolean => (token & AFTER_BREAK) !== 0;
/** A content word outside any such link, which would count it twice. */
export const isOwnWord = (token: number): boolean => (token & (CONTENT | IN_REFERENCE)) === CONTENT;

export interface TokenizedPassage {
  readonly passage: Passage;
  readonly words: readonly Word[];
  /** One for each word. */
  readonly tokens: readonly number[];
  /** Neither their words nor their links are evidence. */
  readonly signposts?: readonly Span[];
}

/** Tokenizes the passages of one note, which may be in a language of its own. */
export function tokenize(lexicon: Lexicon, passages: readonly Passage[]): TokenizedPassage[] {
  const split = passages.map((passage) => {
    const words = splitWords(passage.text);
    return { passage, words, entries: words.map(({ text }) => lexicon.lookUp(text)) };
  });
  const hasContent = lexicon.contentTest(split.map(({ entries }) => entries));
  return split.map(({ passage, words, entries }) => {
    const references = passage.references
      .filter(({ kind }) => kind !== 'source')
      .sort((a, b) => a.start - b.start);
    const signposts = signpostsIn(passage);
    let next = 0;
    let lastEnd = 0;
    const tokens = entries.map((entry, at) => {
      const { start = 0, end = 0 } = words[at] ?? {};
      while ((references[next]?.end ?? Infinity) <= start) next++;
      const gap = passage.text.slice(lastEnd, start);
      const isBroken = gap !== ' ' && BREAK.test(gap);
      lastEnd = end;
      return (
        (entry.form << FLAG_BITS) |
        (hasContent(entry) && !isWithin(signposts, start) ? CONTENT : 0) |
        ((references[next]?.start ?? Infinity) < end ? IN_REFERENCE : 0) |
        (isBroken ? AFTER_BREAK : 0) |
        (gap !== ' ' && CODE_GAP.test(gap) ? IN_CODE : 0)
      );
    });
    return { passage, words, tokens, signposts };
  });
}

const MOST_TERMS = 2 ** 26;

export function termsOfPhrase(key: number): [number, number] {
  return [Math.floor(key / MOST_TERMS), key % MOST_TERMS];
}

/** Visits each two words that stand together in a clause, with a key that is the same wherever they do. */
export function forPhrases(
  tokens: ArrayLike<number>,
  visit: (key: number, first: number, last: number) => void,
): void {
  let first = -Infinity;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? 0;
    if (isAfterBreak(token) || isInReference(token)) first = -Infinity;
    if (!isOwnWord(token)) continue;
    if (at - first <= TEXT.phraseReach)
      visit(termIn(tokens[first] ?? 0) * MOST_TERMS + termIn(token), first, at);
    first = at;
  }
}

/** From 0 to 1: how well a passage reads as a quote. See `CLARITY`. */
export function clarityOf({ passage, tokens }: TokenizedPassage): number {
  const ownWords = isBoilerplate(passage) ? 0 : tokens.filter(isOwnWord).length;
  const codeShare = tokens.filter(isInCode).length / Math.max(1, tokens.length);
  const saying =
    ramp(ownWords, 1, CLARITY.sentenceWords) *
    ramp(codeShare, CLARITY.commandCodeShare, CLARITY.proseCodeShare);
  return (CLARITY.bare + (1 - CLARITY.bare) * saying) * finishOf(passage);
}

function finishOf({ text, references }: Passage): number {
  if (endsSentence(text)) return 1;
  if (isLeadIn(text)) return CLARITY.leadIn;
  const isCitation = references.some(
    ({ kind, start, end }) => kind === 'source' && end - start >= CLARITY.citationShare * text.length,
  );
  return isCitation ? CLARITY.citation : CLARITY.unfinished;
}
