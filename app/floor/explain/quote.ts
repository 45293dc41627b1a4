import type { Passage } from '../../contract/graph.ts';
import type { Quote } from '../../contract/resonance.ts';
import { RECEIPTS } from '../weights.ts';

/** Between two such characters a cut would split an address or a path, though it parts no word. */
const UNBROKEN = /^[!-~]{2}$/;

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
  for (const [last, mark] of sorted.entries()) {
    weight += mark.weight;
    while (first < last && !fits(sorted[first]?.start ?? 0, mark.end)) weight -= sorted[first++]?.weight ?? 0;
    if (weight > best.weight) best = { start: sorted[first]?.start ?? 0, end: mark.end, weight };
  }
  return best;
}

function fits(start: number, end: number): boolean {
  return end - start <= RECEIPTS.maxQuoteChars;
}

/** Grows `core` to whole sentences where they fit and to whole words where not; `isGreedy` adds further sentences. */
function widen(text: string, core: Span, isGreedy: boolean): Span {
  if (isGreedy && fits(0, text.length)) return { start: 0, end: text.length };
  const stops = edgesNear(text, core.start, sentences);
  const opening = stops.findLast((edge) => edge <= core.start) ?? -Infinity;
  const closing = stops.find((edge) => edge >= core.end && edge > opening) ?? Infinity;
  if (fits(opening, closing)) {
    if (!isGreedy) return { start: opening, end: closing };
    const end = stops.findLast((edge) => fits(opening, edge)) ?? closing;
    return { start: stops.find((edge) => fits(edge, end)) ?? opening, end };
  }
  const gaps = edgesNear(text, core.start, words).filter(
    (edge) => edge === core.end || !UNBROKEN.test(text.slice(edge - 1, edge + 1)),
  );
  const earliest = core.start - Math.max(0, RECEIPTS.maxQuoteChars - (core.end - core.start)) / 2;
  const start = fits(opening, core.end)
    ? opening
    : (gaps.find((edge) => edge >= earliest && edge <= core.start) ?? core.start);
  const end = fits(start, closing) ? closing : gaps.findLast((edge) => edge > start && fits(start, edge));
  return { start, end: end ?? start + RECEIPTS.maxQuoteChars };
}

/** The boundaries within a quote's length of `place`. Only that much is segmented, however long the passage. */
function edgesNear(text: string, place: number, segmenter: Intl.Segmenter): number[] {
  const offset = Math.max(0, place - RECEIPTS.maxQuoteChars - 1);
  // A line break inside a passage is only wrapping, but would end a sentence.
  const nearby = text.slice(offset, place + RECEIPTS.maxQuoteChars + 2).replaceAll('\n', ' ');
  const edges = Array.from(segmenter.segment(nearby), ({ index }) => offset + index);
  return [...edges.slice(offset > 0 ? 1 : 0), text.length];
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
