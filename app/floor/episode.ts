import type { Random } from '../contract/random.ts';
import type { Pair, Resonance } from '../contract/resonance.ts';
import { findCandidates } from './candidates/candidates.ts';
import { areTwins } from './candidates/twins.ts';
import { toResonance } from './explain/receipts.ts';
import { adjacencyOf, areLinked, notesOf, pathOf, type Floor } from './index/floor.ts';
import { scorePair } from './score/score.ts';
import { pickCandidates, type FloorMemory } from './select/picks.ts';

// The way into the floor. Its stages, each in its own folder, are:
//   index       turns a folder's text and links into numbers, once
//   candidates  spreads activation from random starts, to find pairs worth scoring
//   score       weighs a pair by its best two passages and the other signals
//   explain     picks the quotes, the path and the sentence for a card
//   select      chooses which pairs an episode keeps and a morning shows

interface Episode {
  /** Up to three, the most needed first. Each one's `from` is the start that it was found from. */
  readonly resonances: Resonance[];
}

/** Walks from many starts drawn by lot, and keeps the best of what a morning needs. */
export function runEpisode(
  floor: Floor,
  memory: FloorMemory,
  { random, nowMs }: { readonly random: Random; readonly nowMs: number },
): Episode {
  const candidates = findCandidates(floor, memory, random);
  const kept = pickCandidates(floor, memory, candidates, nowMs);
  const resonances = kept.flatMap(
    ({ start, partner }) =>
      rescore(floor, memory.promoted, { from: pathOf(floor, start), to: pathOf(floor, partner) }) ?? [],
  );
  return { resonances };
}

/** A pair against today's notes, with fresh receipts; null where it is linked, gone or too weak now. */
export function rescore(floor: Floor, promoted: readonly Pair[], pair: Pair): Resonance | null {
  const notes = notesOf(floor, pair);
  if (!notes || areLinked(floor, ...notes) || areTwins(floor, ...notes)) return null;
  const scored = scorePair(floor, adjacencyOf(floor, promoted), ...notes);
  return scored && toResonance(floor, ...notes, scored);
}
