import { maskFormulas } from '../contract/formulas.ts';
import { HYPHENATED_CODE } from './codes.ts';
import { japaneseWords, KATAKANA } from './japanese.ts';

export interface Word {
  /** In lower case. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}${KATAKANA}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]`;
/** An address, a run of a script that has no spaces, a code or a word. Runs are cut short to keep segmenting linear. */
const PIECE = new RegExp(
  String.raw`(https?://\S+)|([${UNSPACED}]{1,200})|${HYPHENATED_CODE}|${LETTER}{1,100}(?:['’]${LETTER}{1,20})?`,
  'gv',
);
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'gv');
/** One Chinese or Japanese character, or a run of other letters. */
const SMALLEST =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}'’-]+/gu;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** Made when first needed, since it takes 15 ms and most scripts do without. */
let segmenter: Intl.Segmenter | undefined;

function segmentsOf(run: string): string[] {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

/** Splits text in any script, and leaves out web addresses and formulas. */
export function splitWords(text: string): Word[] {
  return splitAll(maskFormulas(text, ' '));
}

/** The segmenter is several times slower than a pattern, so it gets only the text that needs its dictionaries. */
function splitAll(text: string): Word[] {
  const words: Word[] = [];
  PIECE.lastIndex = 0;
  for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
    const { 0: piece, 1: address, 2: run, index: start } = match;
    if (run) {
      let end = start;
      for (const word of KANA.test(run) ? japaneseWords(run, segmentsOf) : segmentsOf(run)) {
        words.push({ text: word, start: end, end: (end += word.length) });
      }
    } else if (!address) {
      words.push({ text: piece.toLowerCase(), start, end: start + piece.length });
    }
  }
  return words;
}

/**
 * The same words and those of formulas, cut again at apostrophes and hyphens and after each Chinese or Japanese
 * character. A dictionary may split one phrase in two ways, so this is the form in which wordings are compared.
 */
export function splitFinely(text: string): Word[] {
  return splitAll(text).flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(SMALLEST), ({ 0: part, index }) => ({
      text: part.normalize('NFC').toLowerCase(),
      start: start + index,
      end: start + index + part.length,
    })),
  );
}

export function wordsOf(text: string): string[] {
  return splitFinely(text).map((word) => word.text);
}

/** For a search engine that splits at spaces: each letter of a script that has none becomes a word. */
export function withLettersSpaced(text: string): string {
  return text.normalize('NFC').replace(UNSPACED_LETTER, ' $& ');
}
