import type { Quote } from '../../app/contract/resonance.ts';

/** How much is kept before the first match, so that the match falls within a result's two lines. */
const LEAD_IN = 50;

/** The first of the texts that holds a word of the query, from shortly before it, with the words marked. */
export function findExcerpt(texts: readonly string[], query: string): Pick<Quote, 'text' | 'marks'> | null {
  // Letters and digits only, so no word has a meaning in the pattern.
  const words = query.match(/[\p{L}\p{N}\p{M}]+/gu);
  if (!words) return null;
  const pattern = new RegExp(words.join('|'), 'giu');

  const whole = texts.find((text) => text.search(pattern) >= 0);
  if (whole === undefined) return null;
  const matchAt = whole.search(pattern);
  const leadIn = Array.from(whole.slice(0, matchAt));
  const text =
    leadIn.length > LEAD_IN
      ? `…${leadIn
          .slice(-LEAD_IN)
          .join('')
          .replace(/^\S*\s/, '')}${whole.slice(matchAt)}`
      : whole;
  return {
    text,
    marks: [...text.matchAll(pattern)].map(({ index, 0: word }) => [index, index + word.length]),
  };
}
