import {
  countItems,
  flagRareItems,
  invert,
  renumber,
  rowCount,
  rowOf,
  rowStart,
  RowWriter,
  type Rows,
  type WeightedRows,
} from '../../text/sparse-rows.ts';
import { termFrequency, tfIdf, type SparseVector } from '../../text/tf-idf.ts';
import { NEAREST } from '../weights.ts';
import { hasOwnWords, passagesIn, type TokenizedCorpus } from './corpus.ts';
import type { Rewrite } from './features.ts';
import { isContent, isNoise, termIn } from './tokens.ts';
import type { Accumulator, ItemSum } from './top-k.ts';

const MOST_USES = 2 ** 15 - 1;

/** How often each note uses each term. */
export interface TermCounts {
  /** By note, sorted. */
  readonly terms: Rows;
  /**
   * One for each of `terms.items`. Negative if the term is no evidence there: a stop word, or only in the title, a
   * property or copied text.
   */
  readonly counts: Int16Array;
}

/** Each note as a TF-IDF vector of length 1, as a "related notes" pane would see it. */
export interface Vectors {
  /** By note, sorted. */
  readonly terms: Rows;
  /** One for each of `terms.items`, with the sign of its count. */
  readonly weights: Float32Array;
  /** By term: how many notes hold it anywhere, titles included. */
  readonly noteCounts: Int32Array;
}

export function updateTermCounts(
  corpus: TokenizedCorpus,
  { notes, byNote, renumbering }: Rewrite,
  before?: TermCounts,
): TermCounts {
  const fresh = countTerms(corpus, notes);
  if (before) renumber(before.terms, renumbering.terms);
  const { starts, column } = byNote.within(before?.terms.starts, fresh.terms.starts);
  return {
    terms: { starts, items: column(before?.terms.items, fresh.terms.items) },
    counts: column(before?.counts, fresh.counts),
  };
}

function countTerms(corpus: TokenizedCorpus, notes: readonly number[]): TermCounts {
  function forTerms(note: number, visit: (term: number, isOwn: boolean) => void): void {
    const visitRow = (rows: Rows, row: number, isOwn: boolean): void => {
      for (let at = rowStart(rows, row); at < rowStart(rows, row + 1); at++) {
        const token = rows.items[at] ?? 0;
        if (!isNoise(token)) visit(termIn(token), isOwn && isContent(token));
      }
    };
    visitRow(corpus.titles, note, false);
    for (const passage of passagesIn(corpus.firstPassages, note))
      visitRow(corpus.tokens, passage, hasOwnWords(corpus, passage));
  }
  const writer = new RowWriter();
  const seenIn = new Int32Array(corpus.termKeys.length).fill(-1);
  for (const note of notes) {
    forTerms(note, (term) => {
      if (seenIn[term] !== note) writer.push(term);
      seenIn[term] = note;
    });
    writer.addAsSet();
  }
  const terms = writer.finish();

  const counts = new Int16Array(terms.items.length);
  const uses = new Int32Array(seenIn.length);
  const ownIn = seenIn.fill(-1);
  for (const [row, note] of notes.entries()) {
    forTerms(note, (term, isOwn) => {
      uses[term] = (uses[term] ?? 0) + 1;
      if (isOwn) ownIn[term] = note;
    });
    for (let at = rowStart(terms, row); at < rowStart(terms, row + 1); at++) {
      const term = terms.items[at] ?? 0;
      counts[at] = Math.min(MOST_USES, uses[term] ?? 1) * (ownIn[term] === note ? 1 : -1);
      uses[term] = 0;
    }
  }
  return { terms, counts };
}

export function weighTerms({ terms, counts }: TermCounts, termCount: number): Vectors {
  const noteCounts = countItems(terms, termCount);
  const once = new Float64Array(termCount);
  for (let term = 0; term < termCount; term++) once[term] = tfIdf(1, noteCounts[term] ?? 1, rowCount(terms));
  const weights = new Float32Array(counts.length);
  for (let note = 0; note < rowCount(terms); note++) {
    const start = rowStart(terms, note);
    const end = rowStart(terms, note + 1);
    let squares = 0;
    for (let at = start; at < end; at++) {
      const count = counts[at] ?? 1;
      const weight = Math.sign(count) * termFrequency(Math.abs(count)) * (once[terms.items[at] ?? 0] ?? 0);
      weights[at] = weight;
      squares += weight * weight;
    }
    const length = Math.sqrt(squares);
    for (let at = start; at < end; at++) weights[at] = (weights[at] ?? 0) / length;
  }
  return { terms, weights, noteCounts };
}

/**
 * The inverted index, for the terms of these notes or of all. By term: the notes that hold it, or none if they exceed
 * `NEAREST.maxNotesPerTerm`.
 */
export function termPostings(
  { terms, weights, noteCounts }: Vectors,
  notes?: readonly number[],
): WeightedRows {
  const maxRows = NEAREST.maxNotesPerTerm;
  const only = notes && flagRareItems(terms, notes, noteCounts, maxRows);
  return invert(terms, noteCounts.length, { weights, maxRows, only });
}

/** A term that is too common to be followed is taken to be in all notes. */
export function documentFrequency({ terms, noteCounts }: Vectors, term: number): number {
  const count = noteCounts[term] ?? 0;
  return count > 0 && count <= NEAREST.maxNotesPerTerm ? count : rowCount(terms);
}

export function vectorOf({ terms, weights }: Vectors, note: number): SparseVector {
  return {
    terms: rowOf(terms, note),
    weights: weights.subarray(rowStart(terms, note), rowStart(terms, note + 1)),
  };
}

/** Adds to each note that holds a term the product of its weight there and this one. */
export function addProducts(postings: WeightedRows, term: number, weight: number, sums: Accumulator): void {
  for (let at = rowStart(postings, term), end = rowStart(postings, term + 1); at < end; at++)
    sums.add(postings.items[at] ?? 0, Math.abs(weight * (postings.weights[at] ?? 0)));
}

/** The top k notes by cosine with `note`, among those that `isAllowed`. */
export function nearestTo(
  { vectors, noteSums }: { readonly vectors: Vectors; readonly noteSums: Accumulator },
  postings: WeightedRows,
  note: number,
  count: number,
  isAllowed: (other: number) => boolean,
): ItemSum[] {
  const { terms, weights } = vectors;
  for (let at = rowStart(terms, note); at < rowStart(terms, note + 1); at++)
    addProducts(postings, terms.items[at] ?? 0, weights[at] ?? 0, noteSums);
  const best = noteSums.takeTop(count, (other) => (other !== note && isAllowed(other) ? 1 : 0));
  return best.filter(({ amount }) => amount >= NEAREST.minCosine);
}
