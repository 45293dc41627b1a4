import type { EvidenceKind } from '../contract/resonance.ts';
import type { Bridge } from './bridge.ts';
import type { Floor } from './prepare.ts';
import { rarity } from './rarity.ts';
import { forShared, rowSize } from './rows.ts';
import { outsideTargetsOf } from './text/cues.ts';
import { likenessOf } from './text/likeness.ts';
import { timesSpoken } from './text/mentions.ts';
import type { Ties } from './ties.ts';
import { K } from './knobs.ts';

/** One reason for a pair. */
export interface Clue {
  readonly kind: EvidenceKind;
  /** The target that is shared, or the note that is named. Words have none, and give -1. */
  readonly subject: number;
  readonly weight: number;
}

/** Every reason to think that two notes belong together, strongest first. */
export function findClues(floor: Floor, ties: Ties, a: number, b: number, bridge: Bridge | null): Clue[] {
  const shared = [...sharedTargets(floor, ties, a, b), sharedWords(floor, a, b, bridge)];
  const support = totalWeight(shared);
  return [...shared, mention(floor, a, b, support), mention(floor, b, a, support)]
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight);
}

export function totalWeight(clues: readonly Clue[]): number {
  return clues.reduce((sum, { weight }) => sum + weight, 0);
}

function sharedTargets({ cues, targets, conductance }: Floor, ties: Ties, a: number, b: number): Clue[] {
  const clues: Clue[] = [];
  const add = (subject: number): void => {
    const target = targets.kindOf(subject);
    const kind = target === 'note' ? 'neighbour' : target;
    clues.push({ kind, subject, weight: K[kind] * (conductance[subject] ?? 0) });
  };
  forShared(ties(a), ties(b), add);
  forShared(outsideTargetsOf(cues, a), outsideTargetsOf(cues, b), add);
  return clues;
}

function sharedWords({ substance, vectors }: Floor, a: number, b: number, bridge: Bridge | null): Clue {
  const [wordsInA, wordsInB] = [substance[a] ?? 0, substance[b] ?? 0];
  // Two long notes hold many pairs of passages, so their best one owes more to chance.
  const beyondChance = Math.max(0, (bridge?.wording ?? 0) - K.chance * Math.log(1 + wordsInA * wordsInB));
  // Between two scraps, one shared word makes a large cosine.
  const trust = Math.min(1, Math.min(wordsInA, wordsInB) / K.trustWords);
  const weight = bridge ? trust * K.likeness * likenessOf(vectors, a, b).own + K.bridge * beyondChance : 0;
  return { kind: 'words', subject: -1, weight };
}

function mention({ mentions, indexes, users }: Floor, from: number, to: number, support: number): Clue {
  const byLongName = timesSpoken(mentions, from, to, false);
  const times = Math.min(4, byLongName + timesSpoken(mentions, from, to, true));
  const namers = rowSize(mentions.namers, to);
  // A name that is mostly written as a link means the note. One that seldom is may be just a word.
  const linkedShare = Math.min(1, ((users[to] ?? 0) + 1) / (namers + 1));
  const weight =
    K.mention * rarity(namers, indexes.size) ** K.mentionPower * linkedShare ** K.keyPower * Math.sqrt(times);
  // One word may be there by chance, so it counts only as far as something else bears it out.
  return {
    kind: 'mention',
    subject: to,
    weight: byLongName > 0 ? weight : Math.min(weight, K.second * support),
  };
}
