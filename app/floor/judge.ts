import type { EvidenceKind, Lane, Traits } from '../contract/resonance.ts';
import { findBridge, type Bridge } from './bridge.ts';
import type { Floor } from './prepare.ts';
import { rarity } from './rarity.ts';
import { forShared, placeOf, rowOf, rowSize, sortedSet } from './rows.ts';
import { likenessOf } from './text/likeness.ts';
import { timesSpoken } from './text/mentions.ts';
import type { Ties } from './ties.ts';
import { K } from './knobs.ts';

/** One reason for a pair. `subject` is the target that is shared, or the note that is named. */
export interface Clue {
  readonly kind: EvidenceKind;
  readonly subject: number;
  readonly weight: number;
}

export interface Judgement {
  readonly score: number;
  readonly traits: Traits;
  /** Strongest first. */
  readonly clues: readonly Clue[];
  /** Its first passage is in the note with the lower index. */
  readonly bridge: Bridge | null;
}

/** Weighs two unlinked notes. The result does not depend on their order, nor on how the walk came upon them. */
export function judge(floor: Floor, ties: Ties, one: number, other: number): Judgement {
  const [a, b] = [Math.min(one, other), Math.max(one, other)];
  const bridge = findBridge(floor, a, b);
  const lane = laneOf(floor, a, b);
  const shared = [...sharedTargets(floor, ties, a, b), wording(floor, a, b, bridge)];
  const support = shared.reduce((sum, { weight }) => sum + weight, 0);
  const clues = [...shared, mention(floor, a, b, support), mention(floor, b, a, support)].filter(({ weight }) => weight > 0).sort((x, y) => y.weight - x.weight);
  const total = clues.reduce((sum, { weight }) => sum + weight, 0);
  const fit = (floor.fitness[a] ?? 0) * (floor.fitness[b] ?? 0) * (floor.pull[a] ?? 0) * (floor.pull[b] ?? 0);
  const least = Math.max(K.unbridged, Math.min(1, K.tiny / floor.indexes.size));
  const gate = lane === 'near' ? 1 : least + (1 - least) * Math.min(1, (bridge?.strength ?? 0) / K.fullBridge) ** K.gatePower;
  const strength = fit * total * gate;
  const written = [a, b].map((note) => floor.corpus.graph.notes[note]?.writtenMs ?? 0);
  return {
    score: strength / (1 + strength),
    traits: {
      lane,
      evidenceKind: clues[0]?.kind ?? 'words',
      hasQuietNote: [a, b].some((note) => rowSize(floor.neighbours, note) <= floor.medianDegree),
      olderWrittenMs: Math.min(...written),
      newerWrittenMs: Math.max(...written),
    },
    clues,
    bridge,
  };
}

function laneOf({ mentions, closest }: Floor, a: number, b: number): Lane {
  const isNear = (from: number, to: number): boolean =>
    placeOf(rowOf(mentions.named, from), to) >= 0 || closest(from).some(({ item }) => item === to);
  return isNear(a, b) || isNear(b, a) ? 'near' : 'far';
}

function sharedTargets(floor: Floor, ties: Ties, a: number, b: number): Clue[] {
  const { cues, firstPassages, indexes, targets, conductance } = floor;
  const beyondNotes = (note: number): Int32Array =>
    sortedSet(
      rowOf(cues.ofPassage, firstPassages[note] ?? 0, firstPassages[note + 1]).filter(
        (cue) => cue >= indexes.size && cue < cues.firstTerm,
      ),
    );
  const clues: Clue[] = [];
  const add = (subject: number): void => {
    const target = targets.kindOf(subject);
    const kind = target === 'note' ? 'neighbour' : target;
    clues.push({ kind, subject, weight: K[kind] * (conductance[subject] ?? 0) });
  };
  forShared(ties(a), ties(b), add);
  forShared(beyondNotes(a), beyondNotes(b), add);
  return clues;
}

function mention({ mentions, indexes, users }: Floor, from: number, to: number, support: number): Clue {
  const [short, long] = [timesSpoken(mentions, from, to, true), timesSpoken(mentions, from, to, false)];
  const namers = rowSize(mentions.namers, to);
  const linkedShare = Math.min(1, ((users[to] ?? 0) + 1) / (namers + 1));
  const weight = K.mention * rarity(namers, indexes.size) ** K.mentionPower * linkedShare ** K.keyPower * Math.min(4, short + long) ** K.countPower;
  return { kind: 'mention', subject: to, weight: long > 0 || namers <= K.rareName ? weight : Math.min(weight * K.oneWord, K.second * support) };
}

function wording(floor: Floor, a: number, b: number, bridge: Bridge | null): Clue {
  const chance = K.chance * Math.log(1 + (floor.substance[a] ?? 0) * (floor.substance[b] ?? 0));
  const weight =
    K.likeness * likenessOf(floor.vectors, a, b).own +
    K.bridge * Math.max(0, (bridge?.wording ?? 0) - chance);
  return { kind: 'words', subject: a, weight: bridge ? weight : 0 };
}
