import memoize from 'memoize';
import type { Random } from '../../contract/random.ts';
import type { Pair, Traits } from '../../contract/resonance.ts';
import { adjacencyOf, notesOf, pairKey, type Floor } from '../index/floor.ts';
import { bridgeMatches, echoMatches, type Matcher } from '../score/matches.ts';
import { scorePair } from '../score/score.ts';
import { WALK } from '../weights.ts';
import { nearestAcross } from './across.ts';
import { findEchoes } from './echoes.ts';
import { areTwins } from './twins.ts';
import { drawStart, postingsFor, walkFrom } from './walk.ts';

/** A pair that may be good enough to show. */
export interface Candidate {
  readonly start: number;
  readonly partner: number;
  readonly score: number;
  readonly traits: Traits;
  /**
   * While it has this, its score is only an upper bound. The true one needs the notes' text, which is too slow to
   * fetch for every pair. Gives the pair as it really is, or nothing.
   */
  readonly check?: () => readonly Candidate[];
}

/** From starts drawn by lot, gives the good pairs that are not known yet. One may be both walked to and an echo. */
export function findCandidates(
  floor: Floor,
  memory: { readonly known: readonly Pair[]; readonly promoted: readonly Pair[] },
  random: Random,
): Candidate[] {
  const known = new Set(
    [...memory.known, ...memory.promoted].flatMap((pair) => {
      const notes = notesOf(floor, pair);
      return notes ? pairKey(floor, ...notes) : [];
    }),
  );
  const isNew = (a: number, b: number): boolean => !known.has(pairKey(floor, a, b));
  const search = searchOf(floor, memory.promoted);
  const starts = [...new Set(Array.from({ length: WALK.starts }, () => drawStart(floor, random)))].filter(
    (start) => start !== null,
  );
  return [
    ...search.walked(starts).filter(({ start, partner }) => isNew(start, partner)),
    ...findEchoes(floor, starts, random).flatMap((pair) => (isNew(...pair) ? search.echoed(...pair) : [])),
  ];
}

interface Search {
  /** Walks from each start, and scores the notes that it activates. */
  readonly walked: (starts: readonly number[]) => readonly Candidate[];
  /** Scores two notes by their closest sentences. */
  readonly echoed: (start: number, partner: number) => readonly Candidate[];
}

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
  function candidateOf(start: number, partner: number, matchers: readonly Matcher[]): Candidate[] {
    const hoped = scorePair(floor, adjacency, start, partner, { matchers, isHopeful: true });
    if (!hoped) return [];
    const check = memoize((): Candidate[] => {
      const scored = scorePair(floor, adjacency, start, partner, { matchers });
      if (!scored || areTwins(floor, start, partner)) return [];
      return [{ start, partner, score: scored.score, traits: scored.traits }];
    });
    return [{ start, partner, score: hoped.score, traits: hoped.traits, check }];
  }
  const walks = new Map<number, readonly Candidate[]>();
  function walk(starts: readonly number[]): void {
    const postings = postingsFor(floor, starts);
    for (const start of starts) {
      walks.set(start, [
        ...walkFrom(floor, adjacency, postings, start).flatMap((partner) =>
          candidateOf(start, partner, [bridgeMatches]),
        ),
        ...nearestAcross(floor, postings.ofTerms, start).flatMap((partner) =>
          candidateOf(start, partner, [bridgeMatches, echoMatches]),
        ),
      ]);
    }
  }
  return {
    walked(starts) {
      const unwalked = starts.filter((start) => !walks.has(start));
      if (unwalked.length > 0) walk(unwalked);
      return starts.flatMap((start) => walks.get(start) ?? []);
    },
    echoed: memoize((start: number, partner: number) => candidateOf(start, partner, [echoMatches]), {
      cacheKey: ([start, partner]) => start * floor.notes.length + partner,
    }),
  };
}
