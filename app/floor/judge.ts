import type { Lane, Traits } from '../contract/resonance.ts';
import { findBridge, type Bridge } from './bridge.ts';
import { findClues, totalWeight, type Clue } from './clues.ts';
import type { Floor } from './prepare.ts';
import { placeOf, rowOf, rowSize } from './rows.ts';
import { WEAKEST_SCORE } from './taste.ts';
import type { Ties } from './ties.ts';
import { K } from './knobs.ts';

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
  const ofBoth = (values: Float32Array): number => (values[a] ?? 0) * (values[b] ?? 0);
  const bridge = findBridge(floor, a, b);
  const clues = findClues(floor, ties, a, b, bridge);
  const evidence = totalWeight(clues) * bridging(floor, bridge, clues) * ofBoth(floor.fitness);
  const [strongest] = clues;
  if (!strongest || evidence < K.least) return null;

  const strength =
    evidence *
    ofBoth(floor.pull) *
    (1 + K.via * (precedent(floor, ties, a, b) + precedent(floor, ties, b, a)));
  const score = strength / (K.half + strength);
  if (score < WEAKEST_SCORE) return null;
  const writtenMs = [a, b].map((note) => floor.corpus.graph.notes[note]?.writtenMs ?? 0);
  const traits = {
    lane: laneOf(floor, a, b),
    evidenceKind: strongest.kind,
    hasQuietNote: [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree),
    olderWrittenMs: Math.min(...writtenMs),
    newerWrittenMs: Math.max(...writtenMs),
  };
  return { score, traits, clues, bridge };
}

/** From 0 to 1: how much of the evidence counts. Without something specific for the card to show, little does. */
function bridging({ indexes }: Floor, bridge: Bridge | null, clues: readonly Clue[]): number {
  const shown =
    (bridge?.strength ?? 0) + K.mentionBridge * totalWeight(clues.filter(({ kind }) => kind === 'mention'));
  const least = Math.max(K.unbridged, Math.min(1, K.tiny / indexes.size) ** 2);
  return least + (1 - least) * Math.min(1, shown / K.fullBridge) ** K.gatePower;
}

/** How much `from` is like the notes that are tied to `to` already. */
function precedent({ closest }: Floor, ties: Ties, from: number, to: number): number {
  const tied = ties(to);
  return closest(from).reduce((sum, { item, amount }) => (placeOf(tied, item) >= 0 ? sum + amount : sum), 0);
}

function laneOf({ mentions, closest }: Floor, a: number, b: number): Lane {
  const isNear = (from: number, to: number): boolean =>
    placeOf(rowOf(mentions.named, from), to) >= 0 || closest(from).some(({ item }) => item === to);
  return isNear(a, b) || isNear(b, a) ? 'near' : 'far';
}
