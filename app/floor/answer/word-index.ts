import memoize from 'memoize';
import {
  invert,
  rowCount,
  rowStart,
  RowWriter,
  type Rows,
  type WeightedRows,
} from '../../text/sparse-rows.ts';
import { tfIdf } from '../../text/tf-idf.ts';
import type { Floor } from '../index/floor.ts';
import { isContent, termIn } from '../index/tokens.ts';
import { MATCH } from './weights.ts';

/** Texts as vectors in which each term weighs its IDF. */
export interface TermSets {
  /** By term, from `first` on: the texts that hold it. */
  readonly postings: Rows;
  readonly first: number;
  /** By text: the length of its vector. */
  readonly lengths: Float32Array;
}

/**
 * Inverted indexes of the terms that are asked for. The floor's own leave out the common terms, of which a short query
 * may consist.
 */
export interface WordIndex {
  /** By term: the notes that hold it, with its weight in their vectors. */
  readonly notes: WeightedRows;
  readonly passages: TermSets;
  readonly titles: TermSets;
}

/** A term that no note holds counts as one that a single note does. */
export function idfOf({ vectors, notes }: Floor, term: number): number {
  return tfIdf(1, Math.max(1, vectors.noteCounts[term] ?? 0), notes.length);
}

/** What to add to the length of a passage's vector, at a right angle. See `MATCH.paddingWords`. */
export function paddingOf({ notes }: Floor): number {
  return Math.sqrt(MATCH.paddingWords) * tfIdf(1, 1, notes.length);
}

export function indexWords(floor: Floor, asked: readonly number[]): WordIndex {
  const { vectors, features } = floor;
  const termCount = vectors.noteCounts.length;
  const known = asked.filter((term) => term < termCount);
  const { titles, ofPassages, ofTitles } = lengthsOf(floor);
  function postingsOf(rows: Rows, first: number, width: number, weights?: Float32Array): WeightedRows {
    const only = new Uint8Array(width);
    for (const term of known) only[first + term] = 1;
    return invert(rows, width, { weights, only });
  }
  const first = features.firstTerm;
  return {
    notes: postingsOf(vectors.terms, 0, termCount, vectors.weights),
    passages: {
      postings: postingsOf(features.ofPassage, first, features.noteCounts.length),
      first,
      lengths: ofPassages,
    },
    titles: { postings: postingsOf(titles, 0, termCount), first: 0, lengths: ofTitles },
  };
}

const lengthsOf = memoize(
  (floor: Floor): { titles: Rows; ofPassages: Float32Array; ofTitles: Float32Array } => {
    const idfs = new Float64Array(floor.vectors.noteCounts.length).map((_, term) => idfOf(floor, term));
    const titles = termsOfTitles(floor.titles);
    return {
      titles,
      ofPassages: vectorLengths(floor.features.ofPassage, floor.features.firstTerm, idfs, paddingOf(floor)),
      ofTitles: vectorLengths(titles, 0, idfs, 0),
    };
  },
  { cache: new WeakMap() },
);

/** The terms in `rows` are numbered from `first`, and other items do not count. */
function vectorLengths(rows: Rows, first: number, idfs: Float64Array, padding: number): Float32Array {
  const lengths = new Float32Array(rowCount(rows));
  for (let row = 0, at = 0; row < lengths.length; row++) {
    let squares = padding * padding;
    for (const end = rowStart(rows, row + 1); at < end; at++) {
      const term = (rows.items[at] ?? 0) - first;
      const idf = term >= 0 && term < idfs.length ? (idfs[term] ?? 0) : 0;
      squares += idf * idf;
    }
    lengths[row] = Math.sqrt(squares);
  }
  return lengths;
}

function termsOfTitles(titles: Rows): Rows {
  const writer = new RowWriter();
  for (let note = 0, at = 0; note < rowCount(titles); note++) {
    for (; at < rowStart(titles, note + 1); at++) {
      const token = titles.items[at] ?? 0;
      if (isContent(token)) writer.push(termIn(token));
    }
    writer.addAsSet();
  }
  return writer.finish();
}
