import type { Passage } from '../../contract/graph.ts';
import { VARIANT_BITS, type Lexicon } from '../../text/lexicon.ts';
import { CODE_GAP, endsSentence, isLeadIn, type Span } from '../../text/prose.ts';
import { splitWords, type Word } from '../../text/words.ts';
import { CLARITY } from '../weights.ts';
import { isBoilerplate, isWithin, signpostsIn } from './boilerplate.ts';
import { ramp } from './scales.ts';

// A token is a word as one integer: its form, and five flags in the low bits.
const CONTENT = 1;
const IN_REFERENCE = 2;
const AFTER_BREAK = 4;
const NOISE = 8;
const EVERYDAY = 16;
const FLAG_BITS = 5;
const TERM_SHIFT = FLAG_BITS + VARIANT_BITS;
const BREAK = /[^\s-]/;

export const formIn = (token: number): number => token >>> FLAG_BITS;
export const termIn = (token: number): number => token >>> TERM_SHIFT;
export const isContent = (token: number): boolean => (token & CONTENT) !== 0;
/** Inside a link to a note, a tag or an unwritten link. */
export const isInReference = (token: number): boolean => (token & IN_REFERENCE) !== 0;
export const isNoise = (token: number): boolean => (token & NOISE) !== 0;
/** Punctuation parts it from the word before. */
export const isAfterBreak = (token: number): boolean => (token & AFTER_BREAK) !== 0;
/** A content word outside any such link, which would count it twice. */
export const isOwnWord = (token: number): boolean => (token & (CONTENT | IN_REFERENCE)) === CONTENT;

export interface TokenizedPassage {
  readonly passage: Passage;
  readonly words: readonly Word[];
  /** One for each word. */
  readonly tokens: readonly number[];
  /** Neither their words nor their links are evidence. */
  readonly signposts?: readonly Span[];
  /** How many of the words are parts of paths, identifiers and options. */
  readonly codeWords?: number;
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
    let codeWords = 0;
    const tokens = entries.map((entry, at) => {
      const { start = 0, end = 0 } = words[at] ?? {};
      while ((references[next]?.end ?? Infinity) <= start) next++;
      const gap = passage.text.slice(lastEnd, start);
      const isBroken = gap !== ' ' && BREAK.test(gap);
      if (gap !== ' ' && CODE_GAP.test(gap)) codeWords++;
      lastEnd = end;
      return (
        (entry.form << FLAG_BITS) |
        (hasContent(entry) && !isWithin(signposts, start) ? CONTENT : 0) |
        ((references[next]?.start ?? Infinity) < end ? IN_REFERENCE : 0) |
        (isBroken ? AFTER_BREAK : 0) |
        (entry.isNoise ? NOISE : 0) |
        (entry.isEveryday ? EVERYDAY : 0)
      );
    });
    return { passage, words, tokens, signposts, codeWords };
  });
}

export function tokensOfName(lexicon: Lexicon, text: string): readonly number[] {
  return (
    tokenize(lexicon, [{ text, line: 1, role: 'heading', references: [], writtenMs: null }])[0]?.tokens ?? []
  );
}

/** By term: 0 if no token has it, and otherwise whether one of its words is an everyday one. */
export const USE = { rare: 1, everyday: 3 };

export function markUses(tokens: Int32Array, uses: Uint8Array): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? 0;
    const term = token >>> TERM_SHIFT;
    uses[term] = (uses[term] ?? 0) | (token & EVERYDAY ? USE.everyday : USE.rare);
  }
}

/** Gives each token, in place, the term that `renumbered` holds for its own. */
export function renumberTerms(tokens: Int32Array, renumbered: Int32Array): void {
  const rest = (1 << TERM_SHIFT) - 1;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? 0;
    tokens[at] = ((renumbered[token >>> TERM_SHIFT] ?? -1) << TERM_SHIFT) | (token & rest);
  }
}

/** From 0 to 1: how well a passage reads as a quote. See `CLARITY`. */
export function clarityOf({ passage, tokens, codeWords = 0 }: TokenizedPassage): number {
  const ownWords = isBoilerplate(passage) ? 0 : tokens.filter(isOwnWord).length;
  const codeShare = codeWords / Math.max(1, tokens.length);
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
