import memoize from 'memoize';
import type { Random } from '../../contract/random.ts';
import type { Pair, Traits } from '../../contract/resonance.ts';
import { adjacencyOf, notesOf, pairKey, type Floor } from '../index/floor.ts';
import { scorePair } from '../score/score.ts';
import { WALK } from '../weights.ts';
import { areTwins } from './twins.ts';
import { drawStart, walkFrom } from './walk.ts';

/** A pair that is good enough to show. */
export interface Candidate {
  readonly start: number;
  readonly partner: number;
  readonly score: number;
  readonly traits: Traits;
}

/** Walks from starts drawn by lot, and gives the good pairs that are not known yet. */
export function findCandidates(
  floor: Floor,
  memory: { readonly known: readonly Pair[]; readonly promoted: readonly Pair[] },
  random: Random,
): Candidate[] {
  const seen = new Set<number>();
  const isNew = (a: number, b: number): boolean => seen.size < seen.add(pairKey(floor, a, b)).size;
  for (const pair of [...memory.known, ...memory.promoted]) {
    const notes = notesOf(floor, pair);
    if (notes) seen.add(pairKey(floor, ...notes));
  }
  const search = searchOf(floor, memory.promoted);
  const candidates: Candidate[] = [];
  for (const start of new Set(Array.from({ length: WALK.starts }, () => drawStart(floor, random)))) {
    if (start === null) break;
    candidates.push(...search(start).filter(({ partner }) => isNew(start, partner)));
  }
  return candidates;
}

/** Walks from a start and scores the notes that it activates. */
type Search = (start: number) => readonly Candidate[];

/** A start always leads to the same pairs until one is promoted, and a run of episodes draws it many times. */
const lastSearches = new WeakMap<Floor, { readonly promoted: string; readonly search: Search }>();

function searchOf(floor: Floor, promoted: readonly Pair[]): Search {
  const key = JSON.stringify(promoted.map(({ from, to }) => [from, to]));
  const last = lastSearches.get(floor);
  const search = last?.promoted === key ? last.search : createSearch(floor, promoted);
  lastSearches.set(floor, { promoted: key, search });
  return search;
}

function createSearch(floor: Floor, promoted: readonly Pair[]): Search {
  const adjacency = adjacencyOf(floor, promoted);
  return memoize((start: number) => {
    const candidates: Candidate[] = [];
    for (const partner of walkFrom(floor, adjacency, start)) {
      if (areTwins(floor, start, partner)) continue;
      const scored = scorePair(floor, adjacency, start, partner);
      if (scored) candidates.push({ start, partner, score: scored.score, traits: scored.traits });
    }
    return candidates;
  });
}
