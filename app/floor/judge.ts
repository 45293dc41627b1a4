import type { Lane, Traits } from '../contract/resonance.ts';
import { findBridge, type Bridge } from './bridge.ts';
import { findClues, totalWeight, type Clue } from './clues.ts';
import type { Floor } from './prepare.ts';
import { ramp } from './ramp.ts';
import { rarity } from './rarity.ts';
import { placeOf, rowOf, rowSize } from './rows.ts';
import { WEAKEST_SCORE } from './taste.ts';
import { writtenRange, type Ties } from './ties.ts';

/**
 * A bridge counts from the strength of a stray word, and in full from `fullBridge`. A near pair needs more for that,
 * since its name and its likeness add to it. Less than `leastEvidence` is no pair, however likely the link.
 */
const BARS: Readonly<Record<Lane, { strayBridge: number; fullBridge: number; leastEvidence: number }>> = {
  near: { strayBridge: 0.15, fullBridge: 1.4, leastEvidence: 0.1 },
  far: { strayBridge: 0.1, fullBridge: 0.5, leastEvidence: 0.06 },
};
/** No evidence makes a good pair of two dated notes among ordinary ones, or of a list and anything. */
const LEAST_FITNESS = 0.15;

/** One link that only these two notes share. No bridge is more telling. */
const STRONGEST_BRIDGE = 2.4;
const FAR_ODDS = 1.8;
const FAR_LIKELIHOOD_POWER = 0.25;
/** In a near pair, the likeness is itself something to show, and so is a name unless it is a word like "time". */
const NAME_BRIDGE = 2;
const NAME_RARITY_POWER = 1.5;
const LIKENESS_BRIDGE = 0.8;
/** In a folder of up to this many notes, a chain of links is bridge enough: there is little else to find. */
const TINY_FOLDER_NOTES = 20;

// People go on linking to notes that they already link and name, and that are short enough to be about one thing.
const LINKED_POWER = 0.3;
const NAMED_POWER = 0.2;
const MOST_USES = 40;
const ONE_SUBJECT_WORDS = 40;
const LENGTH_POWER = 1 / 3;
const PRECEDENT_WEIGHT = 1.5;

export interface Judgement {
  readonly score: number;
  readonly traits: Traits;
  /** Strongest first. */
  readonly clues: readonly Clue[];
  /** Its first passage is in the note with the lower index. */
  readonly bridge: Bridge | null;
}

/**
 * Weighs two unlinked notes; null where they are too weak a pair to show.
 * The result depends neither on their order nor on how the walk came upon them.
 */
export function judge(floor: Floor, ties: Ties, one: number, other: number): Judgement | null {
  const [a, b] = [Math.min(one, other), Math.max(one, other)];
  const fitness = (floor.fitness[a] ?? 0) * (floor.fitness[b] ?? 0);
  if (fitness < LEAST_FITNESS) return null;
  const bridge = findBridge(floor, a, b);
  const clues = findClues(floor, ties, a, b, bridge);

  const evidenceIn = (lane: Lane): number =>
    totalWeight(clues) * bridging(floor, bridge, clues, lane) * fitness;
  const willDoIn = (lane: Lane): boolean => evidenceIn(lane) >= BARS[lane].leastEvidence;
  // Finding the lane is the costly step, and most pairs would be too weak in either.
  if (!clues[0] || !(willDoIn('near') || willDoIn('far'))) return null;
  const lane = laneOf(floor, a, b);
  if (!willDoIn(lane)) return null;

  const precedents = precedent(floor, ties, a, b) + precedent(floor, ties, b, a);
  const likelihood = evidenceIn(lane) * pull(floor, a) * pull(floor, b) * (1 + PRECEDENT_WEIGHT * precedents);
  const odds = lane === 'far' ? farOdds(floor, likelihood, bridge) : Math.sqrt(likelihood);
  const score = odds / (1 + odds);
  if (score < WEAKEST_SCORE) return null;
  const hasQuietNote = [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree);
  const traits = { lane, evidenceKind: clues[0].kind, hasQuietNote, ...writtenRange(floor, [a, b]) };
  return { score, traits, clues, bridge };
}

/** A far card stands or falls by its two passages, so a telling bridge goes before a likelier link. */
function farOdds(floor: Floor, likelihood: number, bridge: Bridge | null): number {
  const strength = Math.min(STRONGEST_BRIDGE, bridge?.strength ?? 0);
  const byBridge = FAR_ODDS * strength * likelihood ** FAR_LIKELIHOOD_POWER;
  return Math.max(byBridge, tininess(floor) * Math.sqrt(likelihood));
}

/** 1 for a tiny folder, and fading as it grows. */
function tininess({ notes }: Pick<Floor, 'notes'>): number {
  return Math.min(1, TINY_FOLDER_NOTES / notes.length) ** 2;
}

function laneOf({ mentions, closest }: Floor, a: number, b: number): Lane {
  const names = (from: number, to: number): boolean => placeOf(rowOf(mentions.named, from), to) >= 0;
  const resembles = (from: number, to: number): boolean => closest(from).some(({ item }) => item === to);
  return names(a, b) || names(b, a) || resembles(a, b) || resembles(b, a) ? 'near' : 'far';
}

/** From 0 to 1: how much of the evidence counts. Without something specific for the card to show, little does. */
function bridging(
  { notes, mentions }: Floor,
  bridge: Bridge | null,
  clues: readonly Clue[],
  lane: Lane,
): number {
  const shownBy = ({ kind, subject, weight }: Clue): number => {
    if (kind !== 'mention') return kind === 'words' ? LIKENESS_BRIDGE * weight : 0;
    return (
      NAME_BRIDGE * weight * rarity(rowSize(mentions.namers, subject), notes.length) ** NAME_RARITY_POWER
    );
  };
  const nearness = clues.reduce((sum, clue) => sum + shownBy(clue), 0);
  const strength = (bridge?.strength ?? 0) + (lane === 'near' ? nearness : 0);
  const share = ramp(strength, BARS[lane].strayBridge, BARS[lane].fullBridge);
  const unbridged = tininess({ notes });
  return unbridged + (1 - unbridged) * share;
}

/** How likely a note is to get a new link: 1 for a short one that nothing links or names. */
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
