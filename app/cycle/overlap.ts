import { wordsOf } from './find-quote.ts';

/** Five words in a row seldom meet by chance. */
const RUN_WORDS = 5;

function runsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(RUN_WORDS - 1).map((_, start) => words.slice(start, start + RUN_WORDS).join(' '));
}

/** Gives a measure of how much of a text, from 0 to 1, is lifted from `sources`. */
export function liftedFrom(sources: readonly string[]): (text: string) => number {
  const known = new Set(sources.flatMap(runsOf));
  return (text) => {
    const runs = runsOf(text);
    return runs.filter((run) => known.has(run)).length / Math.max(1, runs.length);
  };
}

/** How much of a text, from 0 to 1, repeats itself. */
export function repeatedShare(text: string): number {
  const runs = runsOf(text);
  return (runs.length - new Set(runs).size) / Math.max(1, runs.length);
}
