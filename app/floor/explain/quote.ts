import { formulasIn } from '../../contract/formulas.ts';
import type { Passage } from '../../contract/graph.ts';
import type { Quote } from '../../contract/resonance.ts';
import { sentenceSpans, type Span } from '../../text/prose.ts';
import { splitWords } from '../../text/words.ts';
import { RECEIPTS } from '../weights.ts';

export type { Span };

/** Between two such characters a cut would split an address or a path, though it parts no word. */
const UNBROKEN = /^[!-~]{2}$/;
const PUNCTUATION = /\p{P}/u;
/** One sentence may run this many times over a quote's length before it is cut. */
const SENTENCE_LEEWAY = 1.4;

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

/**
 * The whole sentences that hold the weightiest marks, or as many round them as fit on a card. Only a sentence that
 * is too long by itself is cut.
 */
export function spanAround(text: string, marks: readonly Weighted[], reach: 'sentence' | 'card'): Span {
  if (reach === 'card' && fits(0, text.length)) return { start: 0, end: text.length };
  const sentences = sentenceSpans(text);
  const core = densest(marks.length > 0 ? marksBySentence(sentences, marks) : []) ?? sentences[0];
  if (!core) return { start: 0, end: 0 };
  if (core.end - core.start > SENTENCE_LEEWAY * RECEIPTS.maxQuoteChars) {
    const inside = marks.filter(({ start, end }) => start < core.end && end > core.start);
    return cutRound(text, core, densest(inside) ?? { start: core.start, end: core.start });
  }
  if (reach === 'sentence') return core;
  const end = Math.max(core.end, sentences.findLast((last) => fits(core.start, last.end))?.end ?? 0);
  return { start: Math.min(core.start, sentences.find(({ start }) => fits(start, end))?.start ?? end), end };
}

/** The sentences in which marks start, each with the weight of those marks. */
function marksBySentence(sentences: readonly Span[], marks: readonly Weighted[]): Weighted[] {
  const weights = new Map<Span, number>();
  let at = 0;
  for (const { start, weight } of marks.toSorted((a, b) => a.start - b.start)) {
    while ((sentences[at]?.end ?? Infinity) <= start) at++;
    const sentence = sentences[at];
    if (sentence) weights.set(sentence, (weights.get(sentence) ?? 0) + weight);
  }
  return Array.from(weights, ([sentence, weight]) => ({ ...sentence, weight }));
}

/** The weightiest run of spans that fits on a card, or that is a single span. */
function densest(spans: readonly Weighted[]): Span | undefined {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  let best: Span | undefined;
  let [first, weight, most] = [0, 0, -1];
  for (const [last, span] of sorted.entries()) {
    weight += span.weight;
    while (first < last && !fits(sorted[first]?.start ?? 0, span.end)) weight -= sorted[first++]?.weight ?? 0;
    if (weight > most) [best, most] = [{ start: sorted[first]?.start ?? 0, end: span.end }, weight];
  }
  return best;
}

function fits(start: number, end: number): boolean {
  return end - start <= RECEIPTS.maxQuoteChars;
}

/** As much of a long sentence round `core` as fits, cut between words and outside formulas. */
function cutRound(text: string, sentence: Span, core: Span): Span {
  const formulas = formulasIn(text);
  const formulaRound = (edge: number): Span | undefined =>
    formulas.find(({ start, end }) => start < edge && edge < end);
  const canCut = (edge: number): boolean =>
    !formulaRound(edge) && (edge === core.end || !UNBROKEN.test(text.slice(edge - 1, edge + 1)));
  const spaces = Array.from(text.matchAll(/\s/g), ({ index }) => index);
  const gaps = [...spaces, ...splitWords(text).map(({ end }) => end)].sort((a, b) => a - b);

  const earliest = core.start - Math.max(0, RECEIPTS.maxQuoteChars - (core.end - core.start)) / 2;
  const start = fits(sentence.start, core.end)
    ? sentence.start
    : (gaps.find(
        (edge) =>
          edge >= earliest && edge <= core.start && canCut(edge) && !PUNCTUATION.test(text.charAt(edge)),
      ) ?? core.start);
  if (fits(start, sentence.end)) return { start, end: sentence.end };
  const limit = start + RECEIPTS.maxQuoteChars;
  const end = gaps.findLast((edge) => edge > start && edge <= limit && canCut(edge));
  return { start, end: end ?? formulaRound(limit)?.end ?? limit };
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
  const sentences = sentenceSpans(text);
  const cuts = (edge: number): boolean => sentences.some((each) => each.start < edge && edge < each.end);
  return {
    text: quoted,
    line,
    marks: merged,
    ...(cuts(start) && { cutBefore: true }),
    ...(cuts(start + quoted.length) && { cutAfter: true }),
  };
}
