import type { EvidenceKind } from '../../contract/resonance.ts';
import { forShared, rowOf } from '../../text/sparse-rows.ts';
import type { Adjacency, Floor } from '../index/floor.ts';
import { kindOfTarget } from '../index/targets.ts';
import { SIGNALS } from '../weights.ts';
import { isEcho, type Match } from './matches.ts';

/** One reason for a pair. */
export interface Signal {
  readonly kind: EvidenceKind;
  /** The target that is shared. Words and meaning have none, and give -1. */
  readonly subject: number;
  readonly weight: number;
}

/** The notes, sources, unwritten pages and tags that two notes both point at. */
export function sharedTargets(
  { features, targets, conductance }: Floor,
  adjacency: Adjacency,
  a: number,
  b: number,
): Signal[] {
  const signals: Signal[] = [];
  const add = (subject: number): void => {
    const target = kindOfTarget(targets, subject);
    const kind = target === 'note' ? 'neighbour' : target;
    signals.push({ kind, subject, weight: SIGNALS.byTarget[kind] * (conductance[subject] ?? 0) });
  };
  forShared(adjacency(a), adjacency(b), add);
  forShared(rowOf(features.otherTargets, a), rowOf(features.otherTargets, b), add);
  return signals;
}

/** Every reason for a pair: an echo's meaning first, and then the strongest. */
export function signalsOf(targets: readonly Signal[], match: Match | null): Signal[] {
  const words: Signal = { kind: 'words', subject: -1, weight: SIGNALS.wording * (match?.wording ?? 0) };
  const isByMeaning = match?.closest && isEcho(match);
  const others = (isByMeaning ? targets : [...targets, words])
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight);
  return isByMeaning ? [{ kind: 'meaning', subject: -1, weight: match.closest.cosine }, ...others] : others;
}

export function totalWeight(signals: readonly Signal[]): number {
  return signals.reduce((sum, { weight }) => sum + weight, 0);
}
