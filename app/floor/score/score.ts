import type { Lane, Traits } from '../../contract/resonance.ts';
import { forShared, placeOf, rowOf, rowSize } from '../../text/sparse-rows.ts';
import { writtenRange, type Adjacency, type Floor } from '../index/floor.ts';
import { ramp, rarity } from '../index/scales.ts';
import { isContent, termIn } from '../index/tokens.ts';
import { documentFrequency } from '../index/vectors.ts';
import { BRIDGE, POPULARITY, RARITY, SCORE } from '../weights.ts';
import { findBridge, type Bridge } from './bridge.ts';
import { findSignals, totalWeight, type Signal } from './signals.ts';

export interface ScoredPair {
  readonly score: number;
  readonly traits: Traits;
  /** Strongest first. */
  readonly signals: readonly Signal[];
  /** Its first passage is in the note with the lower index. */
  readonly bridge: Bridge | null;
}

/**
 * Scores two unlinked notes; null if they are too weak a pair to show. The result depends neither on their order
 * nor on how the walk found them.
 */
export function scorePair(floor: Floor, adjacency: Adjacency, one: number, other: number): ScoredPair | null {
  const [a, b] = [Math.min(one, other), Math.max(one, other)];
  const eligibility = (floor.eligibility[a] ?? 0) * (floor.eligibility[b] ?? 0);
  if (eligibility < SCORE.minEligibility) return null;
  const bridge = findBridge(floor, a, b);
  const strength = bridge?.strength ?? 0;
  const signals = findSignals(floor, adjacency, a, b, bridge);

  const signalSum = totalWeight(signals) * eligibility;
  const nearBonus = signals.reduce((sum, { kind, weight }) => sum + SCORE.nearBonus[kind] * weight, 0);
  // Finding the lane is the costly step, and most pairs would be too weak in either.
  if (!signals[0] || countedSignals(floor, signalSum, strength + nearBonus) === 0) return null;
  const lane = laneOf(floor, a, b);

  const shownStrength = lane === 'near' ? strength + nearBonus : strength;
  const likelihood = countedSignals(floor, signalSum, shownStrength) * popularityOf(floor, adjacency, a, b);
  const surprise = lane === 'far' && bridge ? surpriseOf(floor, bridge) : 1;
  const cardStrength =
    Math.min(SCORE.maxBridge, shownStrength * surprise) ** 2 *
    SCORE.sharedTitleWord ** titleOverlap(floor, a, b);
  const odds = Math.max(
    SCORE.scale * cardStrength * eligibility ** SCORE.eligibilityPower * likelihood ** SCORE.likelihoodPower,
    tinyFolderShare(floor) * Math.sqrt(likelihood),
  );
  const score = odds / (1 + odds);
  if (score < SCORE.min) return null;
  const hasQuietNote = [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree);
  const traits: Traits = {
    lane,
    foundBy: 'walk',
    evidenceKind: signals[0].kind,
    hasQuietNote,
    ...writtenRange(floor, [a, b]),
  };
  return { score, traits, signals, bridge };
}

/** The signals, scaled down where the bridge is too weak for the card to show anything specific. */
function countedSignals(floor: Floor, signalSum: number, shownStrength: number): number {
  const allowance = tinyFolderShare(floor);
  const left = signalSum * (allowance + (1 - allowance) * ramp(shownStrength, BRIDGE.stray, BRIDGE.specific));
  return left < SCORE.minSignals ? 0 : left;
}

/** The summed rarity of the words in both titles. */
function titleOverlap({ titles, vectors, notes }: Floor, a: number, b: number): number {
  const termsOf = (note: number): Set<number> => new Set(rowOf(titles, note).filter(isContent).map(termIn));
  const shared = [...termsOf(a).intersection(termsOf(b))];
  return shared.reduce(
    (sum, term) => sum + rarity(documentFrequency(vectors, term), notes.length) ** RARITY.titlePower,
    0,
  );
}

/** 1 for a tiny folder, and fading as it grows. */
function tinyFolderShare({ notes }: Pick<Floor, 'notes'>): number {
  return Math.min(1, SCORE.tinyFolderNotes / notes.length) ** 2;
}

function laneOf({ mentions, nearest }: Floor, a: number, b: number): Lane {
  const names = (from: number, to: number): boolean => placeOf(rowOf(mentions.named, from), to) >= 0;
  const resembles = (from: number, to: number): boolean => nearest(from).some(({ item }) => item === to);
  return names(a, b) || names(b, a) || resembles(a, b) || resembles(b, a) ? 'near' : 'far';
}

/** How likely two notes are to be linked, whatever they share: 1 for two short ones that nothing links or names. */
function popularityOf(floor: Floor, adjacency: Adjacency, a: number, b: number): number {
  const resemblances = resemblance(floor, adjacency, a, b) + resemblance(floor, adjacency, b, a);
  return (
    notePopularity(floor, a) * notePopularity(floor, b) * (1 + POPULARITY.resemblesNeighbours * resemblances)
  );
}

function notePopularity({ neighbours, mentions, contentWords }: Floor, note: number): number {
  const damped = (count: number): number => 1 + Math.min(count, POPULARITY.maxUses) / 2;
  const focus = Math.min(1, POPULARITY.oneSubjectWords / (contentWords[note] ?? 0));
  return (
    damped(rowSize(neighbours, note)) ** POPULARITY.linksPower *
    damped(rowSize(mentions.namers, note)) ** POPULARITY.namersPower *
    focus ** POPULARITY.lengthPower
  );
}

/** How similar `from` is to the neighbours of `to`. */
function resemblance({ nearest }: Floor, adjacency: Adjacency, from: number, to: number): number {
  const neighbours = adjacency(to);
  return nearest(from).reduce(
    (sum, { item, amount }) => (placeOf(neighbours, item) >= 0 ? sum + amount : sum),
    0,
  );
}

/**
 * What a far pair's bridge is multiplied by, from 0 to nearly 2. Two passages in the words of the folder's
 * main subject can share a great deal and tell their author nothing.
 */
export function surpriseOf(
  { features, featureWeights, notes }: Floor,
  { passages: [ofA, ofB] }: Bridge,
): number {
  const sums = { logs: 0, weights: 0 };
  forShared(rowOf(features.ofPassage, ofA), rowOf(features.ofPassage, ofB), (feature) => {
    const weight = feature < features.firstPhrase ? (featureWeights[feature] ?? 0) : 0;
    sums.logs += weight * Math.log(features.noteCounts[feature] ?? 1);
    sums.weights += weight;
  });
  if (sums.weights === 0) return 0;
  const typicalNotes = Math.exp(sums.logs / sums.weights);
  return (
    SCORE.surpriseScale *
    rarity(Math.max(SCORE.surpriseMinNotes, typicalNotes), notes.length) ** RARITY.surprisePower
  );
}
