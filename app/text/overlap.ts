import { splitFinely, wordsOf } from './words.ts';

/**
 * The stretch of `text` that has exactly the words of `quote`, in order, or null if there is none.
 * Case and punctuation may differ, so show what this returns and not what the model wrote.
 */
export function findQuote(quote: string, text: string): string | null {
  const wanted = wordsOf(quote);
  const words = splitFinely(text);
  const start = words.findIndex((_, at) => wanted.every((word, offset) => words[at + offset]?.text === word));
  const [first, last] = [words[start], words[start + wanted.length - 1]];
  return first && last ? text.slice(first.start, last.end) : null;
}

/** Whether everything that `sentence` puts between quotation marks stands word for word in one of `texts`. */
export function quotesHold(sentence: string, texts: readonly string[]): boolean {
  const quoted =
    /"[^"]+"?|“[^”]+|„[^“”]+[“”]?|«[^»]+|「[^」]+|(?<![\p{L}\p{N}])['‘].+?['’](?![\p{L}\p{N}])/gu;
  return (sentence.match(quoted) ?? []).every((quote) =>
    texts.some((text) => findQuote(quote, text) !== null),
  );
}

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
