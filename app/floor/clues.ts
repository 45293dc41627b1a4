import type { EvidenceKind } from '../contract/resonance.ts';
import type { Bridge } from './bridge.ts';
import type { Floor } from './prepare.ts';
import { rarity } from './rarity.ts';
import { forShared, rowSize } from './rows.ts';
import { outsideTargetsOf } from './text/cues.ts';
import { likenessOf } from './text/likeness.ts';
import { timesSpoken } from './text/mentions.ts';
import type { Ties } from './ties.ts';

/** What a target counts where only these two notes share it. */
const TARGET_WEIGHTS = { neighbour: 0.6, source: 0.6, unwritten: 0.3, tag: 0.3 } as const;
/** Each further target counts this much of the last, so that many common ones never outweigh a bridge. */
const FURTHER_TARGET = 0.85;

// Words count twice over: as the likeness of the whole notes, and as the wording of their bridge.
const LIKENESS_WEIGHT = 2;
const WORDING_WEIGHT = 0.25;
const CHANCE_WORDING = 0.04;
const TRUSTED_WORDS = 15;

/** Of all signals, a name foretells a link best. */
const MENTION_WEIGHT = 3;
const MOST_TIMES = 4;
const TIMES_POWER = 0.2;
const NAME_RARITY_POWER = 1.3;
/** "Listen" or "time" in a sentence is far more often the word than the note. */
const EVERYDAY_NAME = 0.2;
const SUPPORT_TIMES = 5;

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
    .sort(byWeight);
}

function byWeight(one: Clue, other: Clue): number {
  return other.weight - one.weight;
}

export function totalWeight(clues: readonly Clue[]): number {
  return clues.reduce((sum, { weight }) => sum + weight, 0);
}

function sharedTargets({ cues, targets, conductance }: Floor, ties: Ties, a: number, b: number): Clue[] {
  const clues: Clue[] = [];
  const add = (subject: number): void => {
    const target = targets.kindOf(subject);
    const kind = target === 'note' ? 'neighbour' : target;
    clues.push({ kind, subject, weight: TARGET_WEIGHTS[kind] * (conductance[subject] ?? 0) });
  };
  forShared(ties(a), ties(b), add);
  forShared(outsideTargetsOf(cues, a), outsideTargetsOf(cues, b), add);
  return clues
    .sort(byWeight)
    .map((clue, rank) => ({ ...clue, weight: clue.weight * FURTHER_TARGET ** rank }));
}

function sharedWords({ substance, vectors }: Floor, a: number, b: number, bridge: Bridge | null): Clue {
  const [wordsInA, wordsInB] = [substance[a] ?? 0, substance[b] ?? 0];
  // Two long notes hold many pairs of passages, so their best one owes more to chance.
  const wording = Math.max(0, (bridge?.wording ?? 0) - CHANCE_WORDING * Math.log(1 + wordsInA * wordsInB));
  const likeness = bridge && !bridge.isBesideCopy ? likenessOf(vectors, a, b).own : 0;
  // Between two scraps, one shared word makes a large cosine.
  const trust = Math.min(1, Math.min(wordsInA, wordsInB) / TRUSTED_WORDS);
  return {
    kind: 'words',
    subject: -1,
    weight: WORDING_WEIGHT * wording + LIKENESS_WEIGHT * trust * likeness,
  };
}

function mention({ mentions, notes }: Floor, from: number, to: number, support: number): Clue {
  const byLongName = timesSpoken(mentions, from, to, false);
  const times = Math.min(MOST_TIMES, byLongName + timesSpoken(mentions, from, to, true));
  const weight =
    MENTION_WEIGHT *
    times ** TIMES_POWER *
    rarity(rowSize(mentions.namers, to), notes.length) ** NAME_RARITY_POWER;
  if (byLongName > 0) return { kind: 'mention', subject: to, weight };
  // One word may be there by chance, so it counts only as far as something else bears it out.
  const asName = mentions.everydayNamed.has(to) ? EVERYDAY_NAME * weight : weight;
  return { kind: 'mention', subject: to, weight: Math.min(asName, SUPPORT_TIMES * support) };
}
