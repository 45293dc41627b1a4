import type { Pair, Traits } from '../contract/resonance.ts';
import { judge } from './judge.ts';
import type { Floor } from './prepare.ts';
import { remember } from './remember.ts';
import { tiesOf } from './ties.ts';
import { areTwins } from './twins.ts';
import { walkFrom } from './walk.ts';

/** A pair that is good enough to show. */
export interface Find {
  readonly start: number;
  readonly partner: number;
  readonly score: number;
  readonly traits: Traits;
}

interface Outcome {
  readonly finds: readonly Find[];
  readonly twins: readonly number[];
}

/** Walks from a start and judges what lights up. */
type Search = (start: number) => Outcome;

/** A start always leads to the same pairs until one is promoted, and a run of episodes draws it many times. */
const lastSearches = new WeakMap<Floor, { readonly promoted: string; readonly search: Search }>();

export function searchOf(floor: Floor, promoted: readonly Pair[]): Search {
  const key = JSON.stringify(promoted.map(({ from, to }) => [from, to]));
  const last = lastSearches.get(floor);
  const search = last?.promoted === key ? last.search : createSearch(floor, promoted);
  lastSearches.set(floor, { promoted: key, search });
  return search;
}

function createSearch(floor: Floor, promoted: readonly Pair[]): Search {
  const ties = tiesOf(floor, promoted);
  return remember((start) => {
    const finds: Find[] = [];
    const twins: number[] = [];
    for (const partner of walkFrom(floor, ties, start)) {
      if (areTwins(floor, start, partner)) {
        twins.push(partner);
        continue;
      }
      const judgement = judge(floor, ties, start, partner);
      if (judgement) finds.push({ start, partner, score: judgement.score, traits: judgement.traits });
    }
    return { finds, twins };
  });
}
