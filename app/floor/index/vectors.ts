import {
  buildRows,
  increase,
  invert,
  rowCount,
  rowOf,
  rowSize,
  rowStart,
  sortedSet,
  type Rows,
} from '../../text/sparse-rows.ts';
import { tfIdf, toUnitLength, type SparseVector } from '../../text/tf-idf.ts';
import { NEAREST } from '../weights.ts';
import { hasOwnWords, passagesIn, type TokenizedCorpus } from './corpus.ts';
import { isContent, termIn } from './tokens.ts';
import type { Accumulator, ItemSum } from './top-k.ts';

/** Each note as a TF-IDF vector of length 1, as a "related notes" pane would see it. */
export interface Vectors {
  /** By note, sorted. */
  readonly terms: Rows;
  /**
   * One for each of `terms.items`. Negative if the term is no evidence there: a stop word, or only in the title, a
   * property or copied text.
   */
  readonly weights: Float32Array;
  /** The inverted index. By term: the notes that hold it. */
  readonly postings: Rows;
  /** One for each of `postings.items`. */
  readonly postingWeights: Float32Array;
}

export function findVectors(corpus: TokenizedCorpus): Vectors {
  const notes = corpus.notes.length;
  const forTerms = (note: number, visit: (term: number, isOwn: boolean) => void): void => {
    const visitToken = (token: number, isOwn: boolean): void => {
      if (isContent(token)) visit(termIn(token), isOwn);
      else if (!corpus.lexicon.isNoise(termIn(token))) visit(termIn(token), false);
    };
    for (const token of rowOf(corpus.titles, note)) visitToken(token, false);
    for (const passage of passagesIn(corpus.firstPassages, note)) {
      const isOwn = hasOwnWords(corpus, passage);
      for (const token of rowOf(corpus.tokens, passage)) visitToken(token, isOwn);
    }
  };
  const noteCounts = new Int32Array(corpus.lexicon.termCount());
  const terms = buildRows(notes, (note) => {
    const found: number[] = [];
    forTerms(note, (term) => found.push(term));
    const distinct = sortedSet(found);
    for (const term of distinct) increase(noteCounts, term);
    return distinct;
  });

  const weights = new Float32Array(terms.items.length);
  const counts = new Int32Array(noteCounts.length);
  const ownIn = new Int32Array(noteCounts.length).fill(-1);
  for (let note = 0; note < notes; note++) {
    forTerms(note, (term, isOwn) => {
      increase(counts, term);
      if (isOwn) ownIn[term] = note;
    });
    const raw = Array.from(rowOf(terms, note), (term) => {
      const weight = tfIdf(counts[term] ?? 1, noteCounts[term] ?? 1, notes);
      counts[term] = 0;
      return ownIn[term] === note ? weight : -weight;
    });
    weights.set(toUnitLength(raw), rowStart(terms, note));
  }

  const kept = noteCounts.reduce((sum, count) => sum + (count > NEAREST.maxNotesPerTerm ? 0 : count), 0);
  const postingWeights = new Float32Array(kept);
  const postings = invert(terms, noteCounts.length, {
    maxRows: NEAREST.maxNotesPerTerm,
    onMove: (from, to) => (postingWeights[to] = Math.abs(weights[from] ?? 0)),
  });
  return { terms, weights, postings, postingWeights };
}

/** How many notes hold a term anywhere, titles included. One that is too common to be followed is taken to be in all. */
export function documentFrequency({ terms, postings }: Vectors, term: number): number {
  return rowSize(postings, term) || rowCount(terms);
}

export function vectorOf({ terms, weights }: Vectors, note: number): SparseVector {
  return {
    terms: rowOf(terms, note),
    weights: weights.subarray(rowStart(terms, note), rowStart(terms, note + 1)),
  };
}

/** The top k notes by cosine with `note`, among those that `isAllowed`. */
export function nearestTo(
  vectors: Vectors,
  noteSums: Accumulator,
  note: number,
  count: number,
  isAllowed: (other: number) => boolean,
): ItemSum[] {
  const { terms, weights, postings, postingWeights } = vectors;
  for (let at = rowStart(terms, note); at < rowStart(terms, note + 1); at++) {
    const term = terms.items[at] ?? 0;
    const weight = Math.abs(weights[at] ?? 0);
    for (
      let posting = rowStart(postings, term), end = rowStart(postings, term + 1);
      posting < end;
      posting++
    ) {
      noteSums.add(postings.items[posting] ?? 0, weight * (postingWeights[posting] ?? 0));
    }
  }
  const best = noteSums.takeTop(count, (other) => (other !== note && isAllowed(other) ? 1 : 0));
  return best.filter(({ amount }) => amount >= NEAREST.minCosine);
}
