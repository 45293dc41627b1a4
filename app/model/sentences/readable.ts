import type { SentenceModelKind } from '../../contract/calls/model.ts';
import type { Corpus } from '../../contract/graph.ts';
import { isEverydayWord, stopWordLanguagesOf } from '../../text/language.ts';

const LETTER = /\p{L}/gu;
const LATIN_WORD = /[\p{sc=Latin}\p{M}]+(?:['’]\p{sc=Latin}+)?/gu;
const ACCENTED = /[^a-z'’]/;
const NOT_LATIN = /[\p{L}--\p{sc=Latin}]/gv;
/** The scripts of the fifty languages that the multilingual model was taught. */
const TAUGHT_SCRIPTS =
  'Latin Cyrillic Greek Arabic Hebrew Devanagari Gujarati Armenian Georgian Han Hiragana Katakana Hangul Thai Myanmar';
const NOT_TAUGHT = new RegExp(`[\\p{L}--[${TAUGHT_SCRIPTS.replace(/(\w+) ?/g, '\\p{scx=$1}')}]]`, 'gv');

/** A Greek letter or a name in its own script does not keep a sentence from being read. */
const MAX_STRANGE_SHARE = 0.1;

function isMostlyFreeOf(strange: RegExp, text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const found = count(strange);
  return found === 0 || found <= MAX_STRANGE_SHARE * count(LETTER);
}

/** One word that is not English may be a name or an abbreviation. */
const MIN_FOREIGN_WORDS = 2;

/** Whether one language's stop words, with the accented words, outnumber the everyday English ones. */
function isEvidentlyNotEnglish(text: string): boolean {
  const votes = new Map<string, number>();
  let [english, foreign, accented] = [0, 0, 0];
  for (const written of text.match(LATIN_WORD) ?? []) {
    const word = written.toLowerCase();
    const isEnglish = isEverydayWord(word, 'en');
    // "ES" and "CI" are abbreviations, and neither Spanish nor Italian.
    if (!isEnglish && word.length <= 3 && written === written.toUpperCase()) continue;
    const languages = stopWordLanguagesOf(word);
    for (const language of languages) votes.set(language, (votes.get(language) ?? 0) + 1);
    if (isEnglish) english += 1;
    else if (languages.some((language) => language !== 'en')) foreign += 1;
    else if (ACCENTED.test(word)) accented += 1;
  }
  votes.delete('en');
  return foreign + accented >= MIN_FOREIGN_WORDS && Math.max(0, ...votes.values()) + accented > english;
}

/** These are asked of every sentence of a folder. Text that gives no sign of its language passes for English. */
export const CAN_READ: Readonly<Record<SentenceModelKind, (text: string) => boolean>> = {
  english: (text) => isMostlyFreeOf(NOT_LATIN, text) && !isEvidentlyNotEnglish(text),
  multilingual: (text) => isMostlyFreeOf(NOT_TAUGHT, text),
};

const NOTES_SAMPLED = 300;
const PASSAGES_OF_EACH = 10;
/** The multilingual model is five times as large, and half as fast. */
const MIN_SHARE_GAINED = 0.25;

/** Whether much of a folder's prose is such that only the multilingual model reads it. */
export function needsMultilingual({ graph, passagesOf }: Corpus): boolean {
  // Drawn by their hashes, so that a new note leaves the sample, and with it the answer, nearly as it was.
  const byHash = new Map(graph.notes.map(({ contentHash }, note) => [contentHash, note]));
  const sample = [...byHash.keys()].sort().slice(0, NOTES_SAMPLED);
  let [bytes, gained] = [0, 0];
  for (const note of sample.flatMap((hash) => byHash.get(hash) ?? [])) {
    const prose = passagesOf(note).filter(({ role }) => role === 'prose');
    for (const { text } of prose.slice(0, PASSAGES_OF_EACH)) {
      // Bytes weigh a sentence about alike in every script.
      const size = Buffer.byteLength(text);
      bytes += size;
      if (!CAN_READ.english(text) && CAN_READ.multilingual(text)) gained += size;
    }
  }
  return gained > MIN_SHARE_GAINED * bytes;
}
