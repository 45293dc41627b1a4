export interface Word {
  /** In lower case. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]`;
/** An address, a run of a script that has no spaces, or a word. Runs are cut short to keep segmenting linear. */
const PIECE = new RegExp(
  String.raw`(https?://\S+)|([${UNSPACED}]{1,200})|${LETTER}{1,100}(?:['’]${LETTER}{1,20})?`,
  'gv',
);
const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** The segmenter is several times slower than a pattern, so it gets only the text that needs its dictionaries. */
export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  PIECE.lastIndex = 0;
  for (let match = PIECE.exec(text); match; match = PIECE.exec(text)) {
    const { 0: piece, 1: address, 2: run, index: start } = match;
    if (run) {
      for (const { segment, index } of segmenter.segment(run)) {
        words.push({ text: segment, start: start + index, end: start + index + segment.length });
      }
    } else if (!address) {
      words.push({ text: piece.toLowerCase(), start, end: start + piece.length });
    }
  }
  return words;
}
