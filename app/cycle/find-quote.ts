/** A word, or one character of a script that is written without spaces. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;

const fold = (word: string): string => word.normalize('NFC').toLowerCase();

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(fold);
}

/**
 * The stretch of `text` that has exactly the words of `quote`, in order, or null if there is none.
 * Case and punctuation may differ, so show what this returns and not what the model wrote.
 */
export function findQuote(quote: string, text: string): string | null {
  const wanted = wordsOf(quote);
  const found = [...text.matchAll(WORD)];
  const words = found.map(([word]) => fold(word));
  const start = words.findIndex((_, at) => wanted.every((word, offset) => words[at + offset] === word));
  const [first, last] = [found[start], found[start + wanted.length - 1]];
  return first && last ? text.slice(first.index, last.index + last[0].length) : null;
}

/** Whether everything that `sentence` puts between quotation marks stands word for word in one of `texts`. */
export function quotesHold(sentence: string, texts: readonly string[]): boolean {
  const quoted =
    /"[^"]+"?|“[^”]+|„[^“”]+[“”]?|«[^»]+|「[^」]+|(?<![\p{L}\p{N}])['‘].+?['’](?![\p{L}\p{N}])/gu;
  return (sentence.match(quoted) ?? []).every((quote) =>
    texts.some((text) => findQuote(quote, text) !== null),
  );
}
