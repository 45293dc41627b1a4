import { forItems, forShared, lowerBound, rowOf, rowStart } from '../../text/sparse-rows.ts';
import { isStatement } from '../index/corpus.ts';
import type { Floor } from '../index/floor.ts';
import { emphasisAt } from '../index/focus.ts';
import { rarity } from '../index/scales.ts';
import { BRIDGE, RARITY } from '../weights.ts';

/** Two passages, one of each note, and how much they share. */
export interface Bridge {
  readonly passages: readonly [number, number];
  readonly strength: number;
  /** The part of `strength` that comes from words and phrases. */
  readonly wording: number;
}

/** A passage that holds a feature, with its emphasis there. */
interface Occurrence {
  readonly feature: number;
  readonly passage: number;
  readonly amount: number;
}

/** The two statements that share most. `a` is the lower index. */
export function findBridge(floor: Floor, a: number, b: number): Bridge | null {
  const { featureWeights, passageSums } = floor;
  const shared = sharedFeatures(floor, a, b);
  if (shared.length === 0) return null;
  const inA = Map.groupBy(occurrencesOf(floor, a, shared), ({ passage }) => passage);
  const inB = Map.groupBy(occurrencesOf(floor, b, shared), ({ feature }) => feature);
  let best: Bridge | null = null;
  for (const [ofA, own] of inA) {
    for (const { feature, amount } of own) {
      const weight = (featureWeights[feature] ?? 0) * amount;
      for (const other of inB.get(feature) ?? []) passageSums.add(other.passage, weight * other.amount);
    }
    // The plain sum is an upper bound on the strength, so few passages need comparing in full.
    for (const { item: ofB, amount } of passageSums.takeTop(BRIDGE.compared)) {
      if (amount <= (best?.strength ?? 0)) break;
      const bridge = bridgeBetween(floor, ofA, ofB);
      if (bridge && bridge.strength > (best?.strength ?? 0)) best = bridge;
    }
  }
  return best;
}

/** Those that weigh anything. */
function sharedFeatures(floor: Floor, a: number, b: number): number[] {
  const { features, featureWeights, firstPassages, occurrencesLeft: isInA } = floor;
  const [ofA, ofB] = [a, b].map((note) =>
    rowOf(features.ofPassage, firstPassages[note] ?? 0, firstPassages[note + 1]),
  );
  if (!ofA || !ofB) return [];
  const shared = [];
  for (let at = 0; at < ofA.length; at++) isInA[ofA[at] ?? 0] = 1;
  for (let at = 0; at < ofB.length; at++) {
    const feature = ofB[at] ?? 0;
    if (isInA[feature] && (featureWeights[feature] ?? 0) > 0) shared.push(feature);
    isInA[feature] = 0;
  }
  for (let at = 0; at < ofA.length; at++) isInA[ofA[at] ?? 0] = 0;
  return shared;
}

/** Where a note holds each of these features. */
function occurrencesOf(floor: Floor, note: number, wanted: readonly number[]): Occurrence[] {
  const { features, firstPassages, occurrencesLeft } = floor;
  const occurrences: Occurrence[] = [];
  for (const feature of wanted) occurrencesLeft[feature] = BRIDGE.passagesPerFeature;
  for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
    if (!isStatement(floor, passage)) continue;
    forItems(features.ofPassage, passage, (feature, place) => {
      const left = occurrencesLeft[feature] ?? 0;
      if (left === 0) return;
      occurrencesLeft[feature] = left - 1;
      occurrences.push({ feature, passage, amount: emphasisAt(floor, passage, place) });
    });
  }
  for (const feature of wanted) occurrencesLeft[feature] = 0;
  return occurrences;
}

/** Null where one passage is nearly a copy of the other. Features that are `ignored` count nothing. */
export function bridgeBetween(
  floor: Floor,
  ofA: number,
  ofB: number,
  ignored?: ReadonlySet<number>,
): Bridge | null {
  const { features, featureWeights, notes } = floor;
  const [featuresA, featuresB] = [rowOf(features.ofPassage, ofA), rowOf(features.ofPassage, ofB)];
  const sums = { links: 0, wording: 0, bestWord: 0, phrases: 0, features: 0, fewestNotes: notes.length };
  forShared(featuresA, featuresB, (feature, inA, inB) => {
    if (ignored?.has(feature)) return;
    const weight =
      (featureWeights[feature] ?? 0) *
      emphasisAt(floor, ofA, rowStart(features.ofPassage, ofA) + inA) *
      emphasisAt(floor, ofB, rowStart(features.ofPassage, ofB) + inB);
    sums[feature < features.firstTerm ? 'links' : 'wording'] += weight;
    if (feature >= features.firstPhrase) sums.phrases++;
    else if (feature >= features.firstTerm) sums.bestWord = Math.max(sums.bestWord, weight);
    sums.features++;
    sums.fewestNotes = Math.min(sums.fewestNotes, features.noteCounts[feature] ?? notes.length);
  });
  const isMostlyShared = sums.features >= BRIDGE.copyShare * Math.min(featuresA.length, featuresB.length);
  if (sums.phrases >= BRIDGE.copyPhrases || (isMostlyShared && sums.features >= BRIDGE.copyFeatures))
    return null;
  const scale = rarity(sums.fewestNotes, notes.length) ** RARITY.bridgePower;
  const wording = scale * (sums.wording - (1 - BRIDGE.heaviestWord) * sums.bestWord);
  const linkCount = Math.max(
    1,
    lowerBound(featuresA, features.firstTerm) * lowerBound(featuresB, features.firstTerm),
  );
  return {
    passages: [ofA, ofB],
    strength: (scale * sums.links) / linkCount ** BRIDGE.listPower + wording,
    wording,
  };
}
