import type { EvidenceKind } from '../../contract/resonance.ts';
import { forShared, rowSize } from '../../text/sparse-rows.ts';
import { cosine } from '../../text/tf-idf.ts';
import { nonNoteTargetsOf } from '../index/features.ts';
import type { Adjacency, Floor } from '../index/floor.ts';
import { mentionCount } from '../index/mentions.ts';
import { rarity } from '../index/scales.ts';
import { vectorOf } from '../index/vectors.ts';
import { RARITY, SIGNALS } from '../weights.ts';
import type { Bridge } from './bridge.ts';

/** One reason for a pair. */
export interface Signal {
  readonly kind: EvidenceKind;
  /** The target that is shared, or the note that is named. Words have none, and give -1. */
  readonly subject: number;
  readonly weight: number;
}

/** Every reason to think that two notes belong together, strongest first. */
export function findSignals(
  floor: Floor,
  adjacency: Adjacency,
  a: number,
  b: number,
  bridge: Bridge | null,
): Signal[] {
  const shared = [...sharedTargets(floor, adjacency, a, b), sharedWords(floor, a, b, bridge)];
  const support = totalWeight(shared);
  return [...shared, mention(floor, a, b, support), mention(floor, b, a, support)]
    .filter(({ weight }) => weight > 0)
    .sort(byWeight);
}

function byWeight(one: Signal, other: Signal): number {
  return other.weight - one.weight;
}

export function totalWeight(signals: readonly Signal[]): number {
  return signals.reduce((sum, { weight }) => sum + weight, 0);
}

function sharedTargets(
  { features, targets, conductance }: Floor,
  adjacency: Adjacency,
  a: number,
  b: number,
): Signal[] {
  const signals: Signal[] = [];
  const add = (subject: number): void => {
    const target = targets.kindOf(subject);
    const kind = target === 'note' ? 'neighbour' : target;
    signals.push({ kind, subject, weight: SIGNALS.byTarget[kind] * (conductance[subject] ?? 0) });
  };
  forShared(adjacency(a), adjacency(b), add);
  forShared(nonNoteTargetsOf(features, a), nonNoteTargetsOf(features, b), add);
  return signals
    .sort(byWeight)
    .map((signal, rank) => ({ ...signal, weight: signal.weight * SIGNALS.targetDecay ** rank }));
}

function sharedWords({ contentWords, vectors }: Floor, a: number, b: number, bridge: Bridge | null): Signal {
  const [wordsInA, wordsInB] = [contentWords[a] ?? 0, contentWords[b] ?? 0];
  // Two long notes hold many pairs of passages, so their best one owes more to chance.
  const wording = Math.max(
    0,
    (bridge?.wording ?? 0) - SIGNALS.chanceWording * Math.log(1 + wordsInA * wordsInB),
  );
  const similarity =
    bridge && !bridge.isBesideCopy ? cosine(vectorOf(vectors, a), vectorOf(vectors, b), true) : 0;
  // Between two very short notes, one shared word makes a large cosine.
  const trust = Math.min(1, Math.min(wordsInA, wordsInB) / SIGNALS.cosineWords);
  return {
    kind: 'words',
    subject: -1,
    weight: SIGNALS.wording * wording + SIGNALS.cosine * trust * similarity,
  };
}

function mention({ mentions, notes }: Floor, from: number, to: number, support: number): Signal {
  const byLongName = mentionCount(mentions, from, to, false);
  const times = Math.min(SIGNALS.maxMentions, byLongName + mentionCount(mentions, from, to, true));
  const weight =
    SIGNALS.mention *
    times ** SIGNALS.mentionsPower *
    rarity(rowSize(mentions.namers, to), notes.length) ** RARITY.namePower;
  if (byLongName > 0) return { kind: 'mention', subject: to, weight };
  // One word may be there by chance, so it counts only as far as something else bears it out.
  const asName = mentions.everydayNamed.has(to) ? SIGNALS.everydayName * weight : weight;
  return { kind: 'mention', subject: to, weight: Math.min(asName, SIGNALS.oneWordCap * support) };
}
