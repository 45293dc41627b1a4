import type { Pair, Traits } from '../contract/resonance.ts';
import { judge } from './judge.ts';
import type { Floor } from './prepare.ts';
import { remember } from './remember.ts';
import { pairKey, tiesOf } from './ties.ts';
import { areTwins } from './twins.ts';
import { walkFrom } from './walk.ts';

/** A pair that is good enough to show. */
export interface Find {
  readonly start: number;
  readonly partner: number;
  readonly score: number;
  readonly traits: Traits;
}

type Finding = Pick<Find, 'score' | 'traits'> | 'twins' | 'weak';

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
  // A pair is mostly reached from both of its ends.
  const judged = new Map<number, Finding>();
  function weigh(start: number, partner: number): Finding {
    if (areTwins(floor, start, partner)) return 'twins';
    const judgement = judge(floor, ties, start, partner);
    return judgement ? { score: judgement.score, traits: judgement.traits } : 'weak';
  }
  return remember((start) => {
    const finds: Find[] = [];
    const twins: number[] = [];
    for (const partner of walkFrom(floor, ties, start)) {
      const key = pairKey(floor, start, partner);
      const found = judged.get(key) ?? weigh(start, partner);
      judged.set(key, found);
      if (found === 'twins') twins.push(partner);
      else if (found !== 'weak') finds.push({ start, partner, ...found });
    }
    return { finds, twins };
  });
}
