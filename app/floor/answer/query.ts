import type { Passage } from '../../contract/graph.ts';
import { toUnitLength } from '../../text/tf-idf.ts';
import type { Floor } from '../index/floor.ts';
import { isContent, termIn, tokenize, type TokenizedPassage } from '../index/tokens.ts';
import { wordIndexOf } from './word-index.ts';

/** What is asked: a sentence, a new passage or a whole note. */
export interface Query {
  readonly passages: readonly TokenizedPassage[];
  /** By term: its TF-IDF vector, of length 1. */
  readonly weights: ReadonlyMap<number, number>;
  /** The note that it stands in, which is no answer to it. */
  readonly note: number | null;
}

export function toQuery(floor: Floor, asked: readonly Passage[], note: number | null = null): Query {
  const passages = tokenize(floor.lexicon, asked);
  const uses = [...Map.groupBy(passages.flatMap(contentTerms), (term) => term)];
  const { idf } = wordIndexOf(floor);
  const weights = toUnitLength(uses.map(([term, { length }]) => (1 + Math.log(length)) * idf(term)));
  return { passages, weights: new Map(uses.map(([term], at) => [term, weights[at] ?? 0])), note };
}

export function contentTerms({ tokens }: TokenizedPassage): number[] {
  return tokens.filter(isContent).map(termIn);
}
