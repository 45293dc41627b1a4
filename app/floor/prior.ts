import type { Floor } from './prepare.ts';
import { placeOf, rowSize } from './rows.ts';
import type { Ties } from './ties.ts';

// People go on linking to notes that they already link and name, and that are short enough to be about one thing.
const LINKED_POWER = 0.3;
const NAMED_POWER = 0.2;
const MOST_USES = 40;
const ONE_SUBJECT_WORDS = 40;
const LENGTH_POWER = 1 / 3;
const PRECEDENT_WEIGHT = 1.5;

/** How likely two notes are to be linked, whatever they share: 1 for two short ones that nothing links or names. */
export function priorOf(floor: Floor, ties: Ties, a: number, b: number): number {
  const precedents = precedent(floor, ties, a, b) + precedent(floor, ties, b, a);
  return pull(floor, a) * pull(floor, b) * (1 + PRECEDENT_WEIGHT * precedents);
}

function pull({ neighbours, mentions, substance }: Floor, note: number): number {
  const inUse = (count: number): number => 1 + Math.min(count, MOST_USES) / 2;
  const focus = Math.min(1, ONE_SUBJECT_WORDS / (substance[note] ?? 0));
  return (
    inUse(rowSize(neighbours, note)) ** LINKED_POWER *
    inUse(rowSize(mentions.namers, note)) ** NAMED_POWER *
    focus ** LENGTH_POWER
  );
}

/** How much `from` is like the notes that are tied to `to` already. */
function precedent({ closest }: Floor, ties: Ties, from: number, to: number): number {
  const tied = ties(to);
  return closest(from).reduce((sum, { item, amount }) => (placeOf(tied, item) >= 0 ? sum + amount : sum), 0);
}
