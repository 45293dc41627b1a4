import { rowOf, rowSize, type WeightedRows } from '../../text/sparse-rows.ts';
import { cosine } from '../../text/tf-idf.ts';
import { areTwins } from '../candidates/twins.ts';
import type { Floor } from '../index/floor.ts';
import { createGroups } from '../index/groups.ts';
import { formIn } from '../index/tokens.ts';
import { createAccumulator, type Accumulator } from '../index/top-k.ts';
import { addProducts, termPostings, vectorOf, type Vectors } from '../index/vectors.ts';
import { TWINS } from '../weights.ts';

/** Each note is compared with this many of its namesakes, of its exact copies, and of the notes most like it. */
const COMPARED = 8;
/** The share of a vector's squared length that is looked up. No twin can do without so much of it. */
const PROBED_SHARE = 0.5;

interface Twins {
  readonly group: readonly number[];
  /** Higher for long notes that are much alike, where merging gains most. */
  readonly score: number;
  /** They are alike enough to be twins under any names. */
  readonly isByText: boolean;
  readonly isByName: boolean;
}

/** Every group of notes that are one note written several times. The cost is linear in the number of notes. */
export function findTwins(floor: Floor): Twins[] {
  const all = [...floor.notes.keys()];
  const { leaderOf, join } = createGroups<number>();
  function compare(note: number, others: readonly number[]): void {
    for (const other of others) {
      if (leaderOf(note) !== leaderOf(other) && areTwins(floor, note, other)) join(note, other);
    }
  }

  const namesakes = Map.groupBy(all, (note) => nameOf(floor, note));
  const copies = Map.groupBy(all, (note) => floor.notes[note]?.contentHash);
  // Notes are sorted by path, so those of one subfolder are near each other in a group.
  for (const group of [...namesakes.values(), ...copies.values()])
    group.forEach((note, at) => compare(note, group.slice(at + 1, at + 1 + COMPARED)));
  const sums = createAccumulator(all.length);
  const postings = termPostings(floor.vectors);
  for (const note of all) compare(note, sharersOfRareTerms(floor.vectors, postings, sums, note));
  return [...Map.groupBy(all, leaderOf).values()]
    .filter((group) => group.length > 1)
    .map((group) => measured(floor, group));
}

function nameOf({ titles }: Floor, note: number): string {
  return rowOf(titles, note).map(formIn).join();
}

function measured(floor: Floor, group: readonly number[]): Twins {
  const { vectors, contentWords } = floor;
  const first = vectorOf(vectors, group[0] ?? 0);
  const likeness = group.reduce((least, note) => Math.min(least, cosine(first, vectorOf(vectors, note))), 1);
  const words = group.reduce((least, note) => Math.min(least, contentWords[note] ?? 0), Infinity);
  return {
    group,
    score: likeness * Math.log(2 + words),
    isByText: likeness >= TWINS.minCosine && words >= TWINS.minWords,
    isByName: new Set(group.map((note) => nameOf(floor, note))).size === 1,
  };
}

/** Prefix filtering: only a note's rarest terms are looked up, since their lists of notes are the shortest. */
function sharersOfRareTerms(
  vectors: Vectors,
  postings: WeightedRows,
  sums: Accumulator,
  note: number,
): number[] {
  const { terms, weights } = vectorOf(vectors, note);
  const rarestFirst = Array.from(terms, (term, at) => ({ term, weight: Math.abs(weights[at] ?? 0) }))
    .filter(({ term }) => rowSize(postings, term) > 0)
    .sort((a, b) => rowSize(postings, a.term) - rowSize(postings, b.term));
  let probed = 0;
  for (const { term, weight } of rarestFirst) {
    addProducts(postings, term, weight, sums);
    probed += weight ** 2;
    if (probed >= PROBED_SHARE) break;
  }
  return sums.takeTop(COMPARED).map(({ item }) => item);
}
