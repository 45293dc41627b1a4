import memoize from 'memoize';
import {
  buildRows,
  forItems,
  increase,
  invert,
  rowCount,
  rowOf,
  rowSize,
  sortedSet,
  type Rows,
} from '../../text/sparse-rows.ts';
import { tfIdf } from '../../text/tf-idf.ts';
import type { Floor } from '../index/floor.ts';
import { isContent, termIn } from '../index/tokens.ts';
import { MATCH } from './weights.ts';

/** Texts as vectors in which each term weighs its IDF. */
export interface TermSets {
  /** By term: the texts that hold it. */
  readonly postings: Rows;
  /** By text: the length of its vector. */
  readonly lengths: Float32Array;
}

/** Inverted indexes of every term. The floor's own leave out the common ones, of which a short query may consist. */
export interface WordIndex {
  /** By term: the notes that hold it. */
  readonly notes: Rows;
  /** One for each of `notes.items`: the term's weight in that note's vector. */
  readonly noteWeights: Float32Array;
  readonly passages: TermSets;
  readonly titles: TermSets;
  /** A term that no note holds counts as one that a single note does. */
  readonly idf: (term: number) => number;
  /** What to add to the length of a passage's vector, at a right angle. See `MATCH.paddingWords`. */
  readonly padding: number;
}

function buildWordIndex({ vectors, features, titles }: Floor): WordIndex {
  const { ofPassage, firstTerm, firstPhrase } = features;
  const [noteCount, termCount] = [rowCount(titles), firstPhrase - firstTerm];
  const noteWeights = new Float32Array(vectors.weights.length);
  const notes = invert(vectors.terms, termCount, {
    onMove: (from, to) => (noteWeights[to] = Math.abs(vectors.weights[from] ?? 0)),
  });
  const idf = (term: number): number => tfIdf(1, Math.max(1, rowSize(notes, term)), noteCount);
  const padding = Math.sqrt(MATCH.paddingWords) * tfIdf(1, 1, noteCount);

  function termSets(texts: number, termsOf: (text: number) => Int32Array, pad: number): TermSets {
    const postings = invert(buildRows(texts, termsOf), termCount);
    const squares = new Float32Array(texts).fill(pad ** 2);
    for (let term = 0; term < termCount; term++) {
      const square = idf(term) ** 2;
      forItems(postings, term, (text) => increase(squares, text, square));
    }
    return { postings, lengths: squares.map(Math.sqrt) };
  }
  const termsOfPassage = (passage: number): Int32Array =>
    rowOf(ofPassage, passage)
      .filter((feature) => feature >= firstTerm && feature < firstPhrase)
      .map((feature) => feature - firstTerm);
  const termsOfTitle = (note: number): Int32Array =>
    sortedSet(rowOf(titles, note).filter(isContent).map(termIn));

  return {
    notes,
    noteWeights,
    passages: termSets(rowCount(ofPassage), termsOfPassage, padding),
    titles: termSets(noteCount, termsOfTitle, 0),
    idf,
    padding,
  };
}

export const wordIndexOf = memoize(buildWordIndex, { cache: new WeakMap() });
