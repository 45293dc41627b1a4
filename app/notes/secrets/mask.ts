import { keysIn, privateKeysIn, urlCredentialsIn } from './keys.ts';
import { labelledValuesIn } from './labels.ts';
import { looksGenerated, type Range } from './values.ts';

/** Stands where a secret was. It has no letters, so two notes cannot share it as a word. */
export const MASK = '•••';

/** What stays of a masked stretch, so that lines keep their numbers and comments their ends. */
const STRUCTURE = /(\n|%%|<!--|-->)/;
/** A word without the quotes, brackets and punctuation round it. */
const BARE_WORD = /[^\s"'`*([<“‘.,;:](?:[^\s"'`()[\]<>“”‘’]{0,200}[^\s"'`*()[\]<>“”‘’.,;:])?/g;

/** Replaces the keys, tokens and passwords in a text or its Markdown. */
export function maskSecrets(text: string): string {
  const labelled = labelledValuesIn(text);
  const ranges = [
    ...labelled,
    ...repeatsOf(labelled, text),
    ...keysIn(text),
    ...privateKeysIn(text),
    ...urlCredentialsIn(text),
  ];
  let masked = '';
  let done = 0;
  for (const [start, end] of merged(ranges)) {
    const parts = text.slice(start, end).split(STRUCTURE);
    masked +=
      text.slice(done, start) + parts.map((part, at) => (at % 2 === 1 ? part : part && MASK)).join('');
    done = end;
  }
  return masked + text.slice(done);
}

/** A password that is labelled once is the same password further on. A plain word may be just a word there. */
function* repeatsOf(ranges: readonly Range[], text: string): Generator<Range> {
  const values = new Set(
    ranges.map((range) => text.slice(...range)).filter((value) => value.length > 5 && looksGenerated(value)),
  );
  if (values.size === 0) return;
  for (const { 0: word, index } of text.matchAll(BARE_WORD)) {
    if (values.has(word)) yield [index, index + word.length];
  }
}

function merged(ranges: readonly Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
