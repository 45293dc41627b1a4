import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import type { Embeddings, Sentence } from '../../contract/sentence-model.ts';
import { distanceAt, hamming, sketchOf } from '../../text/dense-vectors.ts';
import { rankInto, type ItemSum } from '../index/top-k.ts';

const CACHED_NOTES = 750;
/** A sketch gives a cosine only roughly, so the search by sketches looks this much lower than it is asked to. */
const SKETCH_SLACK = 0.05;
/** Most sentences are far from a query, which the first words of their sketches show well enough. */
const FIRST_WORDS = 4;
const FIRST_WORDS_SLACK = 0.18;

interface SketchedSentence extends Sentence {
  readonly sketch: Int32Array;
}

/** A folder's sentence vectors, and the search among them. */
export interface Meaning {
  readonly size: number;
  readonly sentencesOf: (note: number) => readonly SketchedSentence[];
  /**
   * For each vector, the top k notes by their closest sentence, of those that come to about `minCosine`. All the
   * queries share one pass over the sketches, which are never in memory together.
   */
  readonly nearestNotes: (queries: readonly Query[], count: number, minCosine: number) => number[][];
}

export interface Query {
  readonly vector: ArrayLike<number>;
  readonly isAllowed: (note: number) => boolean;
}

export function meaningOf({ size, sentencesOf, forSketches }: Embeddings): Meaning {
  return {
    size,
    sentencesOf: memoize(
      (note: number) => sentencesOf(note).map((each) => ({ ...each, sketch: sketchOf(each.vector) })),
      { cache: new QuickLRU({ maxSize: CACHED_NOTES }) },
    ),
    nearestNotes(queries, count, minCosine) {
      if (queries.length === 0) return [];
      const wanted = Int32Array.from(queries.flatMap(({ vector }) => [...sketchOf(vector)]));
      const width = wanted.length / queries.length;
      const most = distanceAt(minCosine - SKETCH_SLACK, width);
      const mostAtFirst = distanceAt(minCosine - FIRST_WORDS_SLACK, FIRST_WORDS);
      const found = queries.map((): ItemSum[] => []);
      forSketches((note, sketches) => {
        for (let query = 0; query < queries.length; query++) {
          let least = most;
          for (let at = 0; at < sketches.length; at += width) {
            if (hamming(wanted, query * width, sketches, at, FIRST_WORDS) > mostAtFirst) continue;
            least = Math.min(least, hamming(wanted, query * width, sketches, at, width));
          }
          if (least === most) continue;
          const [best = [], amount] = [found[query], most - least];
          if (amount > (best[count - 1]?.amount ?? 0) && queries[query]?.isAllowed(note))
            rankInto(best, { item: note, amount }, count);
        }
      });
      return found.map((best) => best.map(({ item }) => item));
    },
  };
}

/** The top k pairs of one sentence from each list, by their sketches. */
export function closestPairs(
  ofA: readonly SketchedSentence[],
  ofB: readonly SketchedSentence[],
  count: number,
): [Sentence, Sentence][] {
  const best: ItemSum[] = [];
  for (const [inA, { sketch }] of ofA.entries()) {
    for (let inB = 0; inB < ofB.length; inB++) {
      const amount = -hamming(sketch, 0, ofB[inB]?.sketch ?? sketch, 0, sketch.length);
      if (amount > (best[count - 1]?.amount ?? -Infinity))
        rankInto(best, { item: inA * ofB.length + inB, amount }, count);
    }
  }
  return best.flatMap(({ item }) => {
    const [a, b] = [ofA[Math.floor(item / ofB.length)], ofB[item % ofB.length]];
    return a && b ? [[a, b]] : [];
  });
}
