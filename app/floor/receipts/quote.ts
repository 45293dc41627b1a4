import type { Passage } from '../../contract/graph.ts';
import type { Quote } from '../../contract/resonance.ts';

const LONGEST_QUOTE = 300;

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Weighted extends Span {
  readonly weight: number;
}

/** A stretch of a passage, and the stretches of the passage to highlight. */
export interface Excerpt extends Span {
  readonly passage: Passage;
  readonly marks: readonly Span[];
}

/** Stands in for a passage that may not be shown, because it also points at an excluded note. */
export const NO_PASSAGE: Passage = { text: '', line: 1, role: 'prose', references: [], writtenMs: null };

const sentences = new Intl.Segmenter('und', { granularity: 'sentence' });
const words = new Intl.Segmenter('und', { granularity: 'word' });

/** The sentences that hold the weightiest marks, or as many round them as fit on a card. */
export function spanAround(text: string, marks: readonly Weighted[], reach: 'sentence' | 'card'): Span {
  return widen(text, densest(marks), reach === 'card');
}

function densest(marks: readonly Weighted[]): Span {
  const sorted = marks.toSorted((a, b) => a.start - b.start);
  let best = { start: 0, end: 0, weight: -1 };
  let [first, weight] = [0, 0];
  for (const mark of sorted) {
    weight += mark.weight;
    for (
      let oldest = sorted[first];
      oldest && oldest !== mark && mark.end - oldest.start > LONGEST_QUOTE;
      oldest = sorted[++first]
    ) {
      weight -= oldest.weight;
    }
    const start = sorted[first]?.start ?? 0;
    if (weight > best.weight) best = { start, end: Math.min(mark.end, start + LONGEST_QUOTE), weight };
  }
  return best;
}

/** Grows `core` to whole sentences where they fit and to whole words where not; `isGreedy` adds further sentences. */
function widen(text: string, core: Span, isGreedy: boolean): Span {
  const offset = Math.max(0, core.end - LONGEST_QUOTE - 1);
  const nearby = text.slice(offset, core.start + LONGEST_QUOTE + 1);
  const edges = (segmenter: Intl.Segmenter): number[] =>
    // A line break inside a passage is only wrapping, but would end a sentence.
    [
      ...Array.from(segmenter.segment(nearby.replaceAll('\n', ' ')), ({ index }) => offset + index),
      text.length,
    ].filter((edge) => edge === 0 || edge > offset);
  const fits = (start: number, end: number): boolean => end - start <= LONGEST_QUOTE;
  const stops = edges(sentences);
  let start = stops.findLast((edge) => edge <= core.start) ?? -Infinity;
  let end = stops.find((edge) => edge >= core.end && edge > start) ?? Infinity;
  if (fits(start, end)) {
    if (!isGreedy) return { start, end };
    end = stops.findLast((edge) => fits(start, edge)) ?? end;
    return { start: stops.find((edge) => fits(edge, end)) ?? start, end };
  }
  const gaps = edges(words);
  const lead = (LONGEST_QUOTE - (core.end - core.start)) / 2;
  if (!fits(start, core.end))
    start = gaps.find((edge) => edge >= core.start - lead && edge <= core.start) ?? core.start;
  if (!fits(start, end)) end = gaps.findLast((edge) => fits(start, edge) && edge >= core.end) ?? core.end;
  return { start, end };
}

export function toQuote({ passage: { text, line }, marks, ...span }: Excerpt): Quote {
  const raw = text.slice(span.start, span.end);
  const quoted = raw.trim();
  const start = span.start + raw.length - raw.trimStart().length;
  const merged: [number, number][] = [];
  for (const mark of marks.toSorted((a, b) => a.start - b.start)) {
    const [from, to] = [Math.max(0, mark.start - start), Math.min(quoted.length, mark.end - start)];
    if (from >= to) continue;
    const last = merged.at(-1);
    if (last && quoted.slice(last[1], from).trim() === '') last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return { text: quoted, line, marks: merged };
}
