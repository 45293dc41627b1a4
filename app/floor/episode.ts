import memoize from 'memoize';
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
//   meaning     chooses the sentences for the sentence model, and searches their vectors
//   candidates  spreads activation from random starts and looks for their echoes, to find pairs worth scoring
//   score       weighs a pair by its best two passages and the other signals
//   explain     picks the quotes, the path and the sentence for a card
//   select      chooses which pairs an episode keeps and a morning shows

/**
 * Searches from many starts drawn by lot, and keeps up to three pairs, best first. Each one's `from` is the start
 * that it was found from.
 */
export function runEpisode(floor: Floor, memory: FloorMemory, random: Random): Resonance[] {
  return pickCandidates(floor, memory, findCandidates(floor, memory, random)).flatMap(
    ({ start, partner }) =>
      rescore(floor, memory.promoted, { from: pathOf(floor, start), to: pathOf(floor, partner) }) ?? [],
  );
}

/** Years of promotions take longer to add to the links than a pair takes to score. */
const adjacencyIn = memoize(
  (floor: Floor) =>
    memoize((promoted: readonly Pair[]) => adjacencyOf(floor, promoted), { cache: new WeakMap() }),
  { cache: new WeakMap() },
);

/** A pair against today's notes, with fresh receipts; null where it is linked, gone or too weak now. */
export function rescore(floor: Floor, promoted: readonly Pair[], pair: Pair): Resonance | null {
  const notes = notesOf(floor, pair);
  if (!notes || areLinked(floor, ...notes) || areTwins(floor, ...notes)) return null;
  const scored = scorePair(floor, adjacencyIn(floor)(promoted), ...notes);
  return scored && toResonance(floor, ...notes, scored);
}
