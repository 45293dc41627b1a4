import type { Passage } from '../../contract/graph.ts';
import type { Span } from '../../text/prose.ts';
import { termFrequency, toUnitLength } from '../../text/tf-idf.ts';
import type { Floor } from '../index/floor.ts';
import { isContent, termIn, tokenize, type TokenizedPassage } from '../index/tokens.ts';
import { MEANING } from './weights.ts';
import { idfOf, indexWords, type WordIndex } from './word-index.ts';

/** A sentence of a query, as the sentence model has read it. */
export interface AskedSentence extends Span {
  /** The index of its passage among those that are asked. */
  readonly passage: number;
  readonly vector: ArrayLike<number>;
}

/** What is asked: a sentence, a new passage or a whole note. */
export interface Asking {
  readonly passages: readonly Passage[];
  /** The note that it stands in, which is no answer to it. */
  readonly note?: number;
  /** None without the model. */
  readonly sentences?: readonly AskedSentence[];
}

export interface Query {
  readonly passages: readonly TokenizedPassage[];
  readonly note: number | null;
  /** By term: its TF-IDF vector, of length 1. */
  readonly weights: ReadonlyMap<number, number>;
  /** It covers the terms of `weights`. */
  readonly index: WordIndex;
  /** Each with the notes that have a sentence near it. */
  readonly sentences: readonly (AskedSentence & { readonly nearNotes: readonly number[] })[];
}

/** Takes them all at once, so that they share one pass over the folder's words, and one over its sentences. */
export function toQueries(floor: Floor, askings: readonly Asking[]): Query[] {
  const sought = askings.flatMap(({ sentences = [], note }) =>
    sentences.map(({ vector }) => ({ vector, isAllowed: (other: number) => other !== note })),
  );
  const near = (floor.meaning?.nearestNotes(sought, MEANING.notes, MEANING.near) ?? []).values();
  const read = askings.map((asking) => ({ ...asking, passages: tokenize(floor.lexicon, asking.passages) }));
  const index = indexWords(
    floor,
    read.flatMap(({ passages }) => passages.flatMap(contentTerms)),
  );
  return read.map(({ passages, note = null, sentences = [] }) => {
    return {
      passages,
      note,
      weights: weightsOf(floor, passages),
      index,
      sentences: sentences.map((sentence) => ({ ...sentence, nearNotes: near.next().value ?? [] })),
    };
  });
}

function weightsOf(floor: Floor, passages: readonly TokenizedPassage[]): Query['weights'] {
  const uses = [...Map.groupBy(passages.flatMap(contentTerms), (term) => term)];
  const weights = toUnitLength(uses.map(([term, { length }]) => termFrequency(length) * idfOf(floor, term)));
  return new Map(uses.map(([term], at) => [term, weights[at] ?? 0]));
}

export function contentTerms({ tokens }: TokenizedPassage): number[] {
  return tokens.filter(isContent).map(termIn);
}
