import type { Lane, Traits } from '../contract/resonance.ts';
import { findBridge, STRAY_BRIDGE, type Bridge } from './bridge.ts';
import { findClues, totalWeight, type Clue } from './clues.ts';
import type { Floor } from './prepare.ts';
import { priorOf } from './prior.ts';
import { ramp } from './ramp.ts';
import { rarity } from './rarity.ts';
import { placeOf, rowOf, rowSize } from './rows.ts';
import { WEAKEST_SCORE } from './taste.ts';
import { holdersIn } from './text/likeness.ts';
import { isContent, termIn } from './text/tokens.ts';
import { writtenRange, type Ties } from './ties.ts';

/** Evidence counts from what a stray word shows, and in full from `full`. Less than `leastEvidence` is no pair. */
interface Bar {
  readonly stray: number;
  readonly full: number;
  readonly leastEvidence: number;
}

const BRIDGE_BAR: Bar = { stray: STRAY_BRIDGE, full: 0.35, leastEvidence: 0.06 };
/** Higher, since a name and a likeness add to the bridge. */
const NEARNESS_BAR: Bar = { stray: 0.5, full: 0.7, leastEvidence: 0.1 };
/** No evidence makes a good pair of two dated notes among ordinary ones, or of a list and anything. */
const LEAST_FITNESS = 0.15;

/** The odds of a pair grow with the square of its bridge, and only slowly with the rest of its evidence. */
const BRIDGE_ODDS = 3.5;
const STRONGEST_BRIDGE = 2.4;
const LIKELIHOOD_POWER = 0.35;
const FITNESS_POWER = 0.25;
/** What a rare word in both titles leaves of a bridge's news. */
const SHARED_TITLE_WORD = 0.1;

/** A likeness is itself something to show, and so is a name unless it is a word like "time". */
const NAME_BRIDGE = 3;
const NAME_RARITY_POWER = 2.2;
const LIKENESS_BRIDGE = 0.8;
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
  const byBridge = counted(floor, evidence, strength, BRIDGE_BAR);
  const byNearness = counted(floor, evidence, strength + nearnessOf(floor, clues), NEARNESS_BAR);
  // Finding the lane is the costly step, and most pairs would be too weak in either.
  if (!clues[0] || byBridge + byNearness === 0) return null;
  const lane = laneOf(floor, a, b);

  const prior = priorOf(floor, ties, a, b);
  const telling = Math.min(STRONGEST_BRIDGE, strength) ** 2 * SHARED_TITLE_WORD ** titleOverlap(floor, a, b);
  // Any pair can stand on its two passages; one in a tiny folder, or a near one, also on its evidence.
  const odds = Math.max(
    BRIDGE_ODDS * telling * fitness ** FITNESS_POWER * (byBridge * prior) ** LIKELIHOOD_POWER,
    tininess(floor) * Math.sqrt(byBridge * prior),
    lane === 'near' ? Math.sqrt(byNearness * prior) : 0,
  );
  const score = odds / (1 + odds);
  if (score < WEAKEST_SCORE) return null;
  const hasQuietNote = [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree);
  const traits = { lane, evidenceKind: clues[0].kind, hasQuietNote, ...writtenRange(floor, [a, b]) };
  return { score, traits, clues, bridge };
}

/** How much of the evidence counts. Without something specific for the card to show, little does. */
function counted(floor: Floor, evidence: number, shown: number, bar: Bar): number {
  const unbridged = tininess(floor);
  const left = evidence * (unbridged + (1 - unbridged) * ramp(shown, bar.stray, bar.full));
  return left < bar.leastEvidence ? 0 : left;
}

/** What a near card can show beside its bridge. */
function nearnessOf({ notes, mentions }: Floor, clues: readonly Clue[]): number {
  const shownBy = ({ kind, subject, weight }: Clue): number => {
    if (kind !== 'mention') return kind === 'words' ? LIKENESS_BRIDGE * weight : 0;
    return (
      NAME_BRIDGE * weight * rarity(rowSize(mentions.namers, subject), notes.length) ** NAME_RARITY_POWER
    );
  };
  return clues.reduce((sum, clue) => sum + shownBy(clue), 0);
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
