import { bytesIn, isLeadIn, isProse, sentencesOf } from '../../text/prose.ts';
import { wordsOf } from '../../text/words.ts';

/** Less than this seldom holds a thought; more is slow for a small model, and too long to quote on a card. */
const MIN_WORDS = 9;
const MAX_BYTES = 300;
/** A piece this long is not joined by the next sentence. */
const ENOUGH_BYTES = 100;
/** Above what German, which capitalises its nouns, usually reaches. */
const MAX_CAPITALISED_SHARE = 0.45;

/** A run of names or titles, as in a reading list, says nothing to think with. */
function isCatalogue(text: string): boolean {
  return (text.match(/(?<![\p{L}'’])\p{Lu}/gu) ?? []).length > MAX_CAPITALISED_SHARE * wordsOf(text).length;
}

/** Cuts a passage into pieces of whole sentences, and keeps those that can stand alone. */
export function cutUp(passage: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  for (const sentence of sentencesOf(passage)) {
    if (bytesIn(piece) >= ENOUGH_BYTES || bytesIn(piece + sentence) > MAX_BYTES) {
      pieces.push(piece);
      piece = '';
    }
    piece += sentence;
  }
  return [...pieces, piece]
    .map((text) => text.trim())
    .filter((text) => bytesIn(text) <= MAX_BYTES && wordsOf(text).length >= MIN_WORDS)
    .filter((text) => isProse(text) && !isCatalogue(text) && !isLeadIn(text));
}
