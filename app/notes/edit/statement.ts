import type { Passage } from '../../contract/graph.ts';
import { splitFrontmatter } from '../parse/frontmatter.ts';
import { normalised } from '../parse/parse-note.ts';
import { linesOf } from './source.ts';

// Finds the Markdown of a passage, or of a sentence in it, from the words that a reader sees.

const OPENING = /^[ \t>]*(?:#{1,6} +|(?:[-*+]|\d{1,9}[.)]) +(?:\[[\w -]+\] )?)?/;
/** What a link holds beside its words. */
const UNSEEN = /(?<=\])\([^()\s]*\)|(?<=\[\[)[^[\]|]*\|/g;
const LETTER = /[\p{L}\p{N}]/gu;
const SIGN = /[^\s\p{L}\p{N}|]/u;
/** In scripts without spaces, the signs before a sentence may end the one before it. */
const FULL_STOP = /[。！？；]/;

export interface Stretch {
  readonly at: number;
  readonly end: number;
}

export interface WrittenStatement extends Stretch {
  /** Its lines with their bullet and line end, if it is all that they say. */
  readonly lines: Stretch | null;
}

const lettersOf = (text: string): string => text.match(LETTER)?.join('') ?? '';

/** Null if the words are not there, stand in the frontmatter, or cannot be cut out of the markup round them. */
export function findStatement(
  text: string,
  passages: readonly Pick<Passage, 'line'>[],
  { line, text: words }: Pick<Passage, 'line' | 'text'>,
): WrittenStatement | null {
  if (!splitFrontmatter(normalised(text)).body.split('\n')[line - 1]) return null;
  const next = passages.find((passage) => passage.line > line)?.line ?? Infinity;
  const lines = linesOf(text).slice(line - 1, next - 1);
  const gap = lines.findIndex((each) => /^[\s>]*(?:$|```|~~~)/.test(each.text));
  const [first, last] = [lines[0], lines.at(gap > 0 ? gap - 1 : -1)];
  if (!first || !last) return null;
  const start = first.at + (OPENING.exec(first.text)?.[0].length ?? 0);
  const markdown = text.slice(start, last.at + last.text.trimEnd().length);
  const seen = markdown.replace(UNSEEN, (unseen) => ')'.repeat(unseen.length));

  const places = Array.from(seen.matchAll(LETTER)).flatMap(({ 0: letter, index }) =>
    Array.from({ length: letter.length }, (_, unit) => index + unit),
  );
  const [letters, wanted] = [lettersOf(seen), lettersOf(words)];
  const found = letters.indexOf(wanted);
  if (wanted === '' || found < 0) return null;
  if (wanted === letters && !markdown.startsWith('|'))
    return { at: start, end: start + markdown.length, lines: { at: first.at, end: last.end } };

  let [from, to] = [places[found] ?? 0, (places[found + wanted.length - 1] ?? 0) + 1];
  while (SIGN.test(seen[from - 1] ?? '') && !FULL_STOP.test(seen[from - 1] ?? '')) from--;
  while (SIGN.test(seen[to] ?? '')) to++;
  return isBalanced(markdown.slice(from, to)) ? { at: start + from, end: start + to, lines: null } : null;
}

function isBalanced(markdown: string): boolean {
  const times = (mark: string): number => markdown.split(mark).length - 1;
  return ['`', '**', '*', '~~'].every((mark) => times(mark) % 2 === 0) && times('[') === times(']');
}
