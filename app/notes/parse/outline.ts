import type { Block } from './blocks.ts';
import type { ParsedPassage } from './parsed.ts';

/** A line's indent and quote marks, and then its bullet, callout sign or heading marks. */
const OPENING = /([ \t>]*)(?:([-*+:][ \t]|\d{1,9}[.)][ \t])|(\[!)|(#{1,6}))?/y;
const DEEPEST_HEADING = 6;

/**
 * Gives the nesting depth of each block of `body`, which must be asked for in order. Headings are below zero.
 * Other blocks go by their column, and a list counts as deeper than the paragraph that leads up to it.
 */
export function depthsIn(body: string): (block: Pick<Block, 'kind' | 'line' | 'nesting'>) => number {
  let [line, start] = [1, 0];
  return (block) => {
    for (; line < block.line; line++) start = body.indexOf('\n', start) + 1;
    OPENING.lastIndex = start;
    const [, indent = '', bullet, callout, hashes] = OPENING.exec(body) ?? [];
    if (indent === '' && !bullet && (block.kind === 'title' || block.kind === 'heading')) {
      return (hashes?.length ?? (block.kind === 'title' ? 1 : 2)) - DEEPEST_HEADING - 1;
    }
    const column = indent.includes('\t') ? indent.replaceAll('\t', '    ').length : indent.length;
    return 2 * column + (bullet ? 1 : 0) - (callout ? 1 : 0) + (block.nesting ?? 0);
  };
}

/**
 * The range of passages that a link in the one at `index` sets the subject of: itself and all that is nested under
 * it. A property of a bullet speaks for that bullet, and a property of the whole note only for itself.
 */
export function scopeOf(passages: readonly ParsedPassage[], index: number): { first: number; end: number } {
  const depthAt = (at: number): number => passages[at]?.depth ?? 0;
  let first = index;
  if (passages[index]?.role === 'property') {
    if (depthAt(index) === 0) return { first, end: index + 1 };
    while (first > 0 && depthAt(first) >= depthAt(index)) first--;
  }
  let end = index + 1;
  while (end < passages.length && depthAt(end) > depthAt(first)) end++;
  return { first, end };
}
