import type { EvidenceKind, Lane, Traits } from '../contract/resonance.ts';
import { findBridge, STRAY_BRIDGE, type Bridge } from './bridge.ts';
import { findClues, totalWeight, type Clue } from './clues.ts';
import type { Floor } from './prepare.ts';
import { priorOf } from './prior.ts';
import { ramp } from './ramp.ts';
import { rarity } from './rarity.ts';
import { placeOf, rowOf, rowSize } from './rows.ts';
import { surpriseOf } from './surprise.ts';
import { WEAKEST_SCORE } from './taste.ts';
import { holdersIn } from './text/likeness.ts';
import { isContent, termIn } from './text/tokens.ts';
import { writtenRange, type Ties } from './ties.ts';

/** Raise this with any change to how pairs are scored, so that those already waiting are scored again. */
export const RANKING_VERSION = 1;

/** The rest of the evidence counts from what a stray word shows, and in full from this. */
const SPECIFIC_BRIDGE = 0.35;
const LEAST_EVIDENCE = 0.06;
/** No evidence makes a good pair of two dated notes among ordinary ones, or of a list and anything. */
const LEAST_FITNESS = 0.15;

/** The odds of a pair grow with the square of what its card shows, and only slowly with the rest of its evidence. */
const BRIDGE_ODDS = 3.2;
const STRONGEST_BRIDGE = 2.4;
const LIKELIHOOD_POWER = 0.35;
const FITNESS_POWER = 0.25;
/** What a rare word in both titles leaves of a bridge's news. */
const SHARED_TITLE_WORD = 0.1;

/** A near card can show a name or a likeness, and this much of their weight adds to its bridge. */
const NEARNESS: Partial<Record<EvidenceKind, number>> = { mention: 0.4, words: 0.3 };
/** In a folder of up to this many notes, a chain of links is bridge enough: there is little else to find. */
const TINY_FOLDER_NOTES = 20;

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
  const strength = bridge?.strength ?? 0;
  const clues = findClues(floor, ties, a, b, bridge);

  const evidence = totalWeight(clues) * fitness;
  const nearness = clues.reduce((sum, { kind, weight }) => sum + (NEARNESS[kind] ?? 0) * weight, 0);
  // Finding the lane is the costly step, and most pairs would be too weak in either.
  if (!clues[0] || counted(floor, evidence, strength + nearness) === 0) return null;
  const lane = laneOf(floor, a, b);

  const shown = lane === 'near' ? strength + nearness : strength;
  const likelihood = counted(floor, evidence, shown) * priorOf(floor, ties, a, b);
  const surprise = lane === 'far' && bridge ? surpriseOf(floor, bridge) : 1;
  const telling =
    Math.min(STRONGEST_BRIDGE, shown * surprise) ** 2 * SHARED_TITLE_WORD ** titleOverlap(floor, a, b);
  const odds = Math.max(
    BRIDGE_ODDS * telling * fitness ** FITNESS_POWER * likelihood ** LIKELIHOOD_POWER,
    tininess(floor) * Math.sqrt(likelihood),
  );
  const score = odds / (1 + odds);
  if (score < WEAKEST_SCORE) return null;
  const hasQuietNote = [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree);
  const traits = { lane, evidenceKind: clues[0].kind, hasQuietNote, ...writtenRange(floor, [a, b]) };
  return { score, traits, clues, bridge };
}

/** How much of the evidence counts. Without something specific for the card to show, little does. */
function counted(floor: Floor, evidence: number, shown: number): number {
  const unbridged = tininess(floor);
  const left = evidence * (unbridged + (1 - unbridged) * ramp(shown, STRAY_BRIDGE, SPECIFIC_BRIDGE));
  return left < LEAST_EVIDENCE ? 0 : left;
}

/** The words that both titles have. A rare one counts 1, and one that many titles start with far less. */
function titleOverlap({ titles, vectors, notes }: Floor, a: number, b: number): number {
  const termsOf = (note: number): Set<number> => new Set(rowOf(titles, note).filter(isContent).map(termIn));
  const shared = [...termsOf(a).intersection(termsOf(b))];
  return shared.reduce((sum, term) => sum + rarity(holdersIn(vectors, term), notes.length), 0);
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
