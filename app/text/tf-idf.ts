import { forShared } from './sparse-rows.ts';

/** A text as a TF-IDF vector of length 1. */
export interface SparseVector {
  /** Sorted. */
  readonly terms: Int32Array;
  /** One for each term. Only the size of a weight counts; its sign is free to mark the term. */
  readonly weights: ArrayLike<number>;
}

/** The weight of a term that a text has `count` times, and `documentFrequency` of all `documents` have. */
export function tfIdf(count: number, documentFrequency: number, documents: number): number {
  return termFrequency(count) * Math.log((documents + 1) / documentFrequency);
}

/** What saying a term `count` times multiplies its weight by. */
export function termFrequency(count: number): number {
  return count === 1 ? 1 : 1 + Math.log(count);
}

export function toUnitLength(weights: readonly number[]): number[] {
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight ** 2, 0));
  return weights.map((weight) => weight / length);
}

/** From 0 to 1. With `positiveOnly`, just the part that comes from terms whose weight is positive in both. */
export function cosine(a: SparseVector, b: SparseVector, positiveOnly = false): number {
  let sum = 0;
  forShared(a.terms, b.terms, (_, inA, inB) => {
    const ofA = a.weights[inA] ?? 0;
    const ofB = b.weights[inB] ?? 0;
    if (!positiveOnly || (ofA > 0 && ofB > 0)) sum += Math.abs(ofA * ofB);
  });
  return sum;
}
