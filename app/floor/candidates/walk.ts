import type { Random } from '../../contract/random.ts';
import {
  flagRareItems,
  forItems,
  groupRows,
  invert,
  lowerBound,
  rowOf,
  rowSize,
  type Rows,
  type WeightedRows,
} from '../../text/sparse-rows.ts';
import { noteOfPassage } from '../index/corpus.ts';
import { areLinked, type Adjacency, type Floor } from '../index/floor.ts';
import { emphasisAt } from '../index/focus.ts';
import { nearestTo, termPostings } from '../index/vectors.ts';
import { FEATURES, WALK } from '../weights.ts';

/** Drawn by lot: nothing that the user asked, opened or judged has a say. Null where no note has anything in it. */
export function drawStart({ startWeights }: Floor, random: Random): number | null {
  const total = startWeights.at(-1) ?? 0;
  return total > 0 ? lowerBound(startWeights, (1 - random()) * total) : null;
}

/** Inverted indexes of what some starts hold. Those of a whole folder would cost more than the walks. */
export interface Postings {
  /** By feature: the passages that hold it, or none if they exceed `FEATURES.maxFanOut`. */
  readonly ofFeatures: Rows;
  readonly ofTerms: WeightedRows;
}

export function postingsFor(
  { features, firstPassages, vectors }: Floor,
  starts: readonly number[],
): Postings {
  const { ofPassage, noteCounts } = features;
  const maxRows = FEATURES.maxFanOut;
  const only = flagRareItems(groupRows(ofPassage, firstPassages), starts, noteCounts, maxRows);
  return {
    ofFeatures: invert(ofPassage, noteCounts.length, { maxRows, only }),
    ofTerms: termPostings(vectors, starts),
  };
}

/**
 * Spreading activation. Gives the unlinked notes that `start` activates most: through links, through passages, by
 * name and by cosine.
 */
export function walkFrom(floor: Floor, adjacency: Adjacency, postings: Postings, start: number): number[] {
  const mostActivated = (count: number): number[] =>
    floor.noteSums
      .takeTop(count, (note) =>
        note === start || areLinked(floor, start, note) ? 0 : (floor.eligibility[note] ?? 0),
      )
      .map(({ item }) => item);
  spreadThroughLinks(floor, adjacency, start);
  spreadThroughTargets(floor, postings.ofFeatures, start);
  const byLinks = mostActivated(WALK.byLinks);
  spreadThroughPassages(floor, postings.ofFeatures, start);
  const byText = mostActivated(WALK.byPassages);
  spreadThroughNames(floor, start);
  const byName = mostActivated(WALK.byNames);
  const byCosine = nearestTo(
    floor,
    postings.ofTerms,
    start,
    WALK.byCosine,
    (note) => !areLinked(floor, start, note),
  );
  return [...new Set([...byLinks, ...byText, ...byName, ...byCosine.map(({ item }) => item)])];
}

function spreadThroughLinks({ noteSums, conductance }: Floor, adjacency: Adjacency, start: number): void {
  const passOn = (through: number, activation: number): void => {
    const onward = adjacency(through);
    if (onward.length <= FEATURES.maxFanOut)
      for (const note of onward) noteSums.add(note, activation * (conductance[through] ?? 0));
  };
  for (const through of adjacency(start)) passOn(through, 1);
  for (const { item, amount } of noteSums.takeTop(WALK.thirdHopNotes, (note) => (note === start ? 0 : 1))) {
    passOn(item, WALK.thirdHopShare * amount);
  }
  // Taking the top cleared the sums, so the second hop is added again.
  for (const through of adjacency(start)) passOn(through, 1);
}

function spreadThroughTargets(floor: Floor, postings: Rows, start: number): void {
  const { noteSums, features, conductance, firstPassages } = floor;
  for (const target of rowOf(features.otherTargets, start)) {
    const holders = rowOf(postings, target).map((passage) => noteOfPassage(firstPassages, passage));
    for (const note of new Set(holders)) noteSums.add(note, conductance[target] ?? 0);
  }
}

/**
 * Each passage activates the top k that it shares most with. A note gets the maximum over its passages, so length
 * is no advantage.
 */
function spreadThroughPassages(floor: Floor, postings: Rows, start: number): void {
  const { noteSums, passageSums, features, featureWeights, firstPassages, focus } = floor;
  const [first = 0, end = 0] = firstPassages.subarray(start, start + 2);
  const strongest = new Map<number, number>();
  const weigh = (other: number): number => (other >= first && other < end ? 0 : (focus[other] ?? 0));
  for (let passage = first; passage < end; passage++) {
    forItems(features.ofPassage, passage, (feature, place) => {
      const activation = (featureWeights[feature] ?? 0) * emphasisAt(floor, passage, place);
      if (activation <= 0 || rowSize(postings, feature) > WALK.maxPassageFanOut) return;
      forItems(postings, feature, (other) => passageSums.add(other, activation));
    });
    for (const { item, amount } of passageSums.takeTop(WALK.passagesActivated, weigh)) {
      if (amount < WALK.minPassageActivation) break;
      const note = noteOfPassage(firstPassages, item);
      strongest.set(note, Math.max(amount, strongest.get(note) ?? 0));
    }
  }
  for (const [note, amount] of strongest) noteSums.add(note, amount);
}

function spreadThroughNames({ noteSums, mentions }: Floor, start: number): void {
  for (const note of rowOf(mentions.named, start)) noteSums.add(note, 1 / rowSize(mentions.namers, note));
  const namers = rowOf(mentions.namers, start);
  if (namers.length <= FEATURES.maxFanOut) for (const note of namers) noteSums.add(note, 1 / namers.length);
}
