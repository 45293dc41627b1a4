import type { Floor } from './prepare.ts';
import { rarity } from './rarity.ts';
import { forItems, forShared, lowerBound, rowOf, rowStart } from './rows.ts';

/** A bridge below this is a stray word or two. */
export const STRAY_BRIDGE = 0.2;

/** A cue that runs through a whole note is looked for in this many of its passages. */
const PASSAGES_PER_CUE = 16;
/** Of the passages that share most with one, this many are compared with it. */
const CLOSER_LOOKS = 3;
/** However much two passages share, it is a bridge only as far as some of it is uncommon. */
const RAREST_POWER = 0.5;
/** One word in common is mostly chance, so the weightiest counts only this much. */
const LONE_WORD_SHARE = 0.5;
/** A link among many in its passage is one of a list, and counts less. */
const LISTING_POWER = 0.1;
/** Passages with this many phrases in common are one text with small changes; so is a short one that is mostly shared. */
const COPY_PHRASES = 8;
const SHORT_COPY_CUES = 7;
const COPY_SHARE = 0.6;

interface Match {
  readonly passages: readonly [number, number];
  readonly strength: number;
  /** The part of `strength` that comes from words and phrases. */
  readonly wording: number;
}

/** The two passages, one of each note, that share most. */
export interface Bridge extends Match {
  /** Some other passage of one note is nearly a copy of one in the other. */
  readonly isBesideCopy: boolean;
}

/** A passage that holds a cue, and what it makes of the cue. */
interface Holding {
  readonly cue: number;
  readonly passage: number;
  readonly amount: number;
}

/** `a` is the lower index. */
export function findBridge(floor: Floor, a: number, b: number): Bridge | null {
  const { cues, cueWeights, passageTally } = floor;
  const shared: number[] = [];
  forShared(rowOf(cues.ofNote, a), rowOf(cues.ofNote, b), (cue) => {
    if ((cueWeights[cue] ?? 0) > 0) shared.push(cue);
  });
  if (shared.length === 0) return null;
  const inA = Map.groupBy(holdingsOf(floor, a, shared), ({ passage }) => passage);
  const inB = Map.groupBy(holdingsOf(floor, b, shared), ({ cue }) => cue);
  let best: Match | null = null;
  let isBesideCopy = false;
  for (const [ofA, own] of inA) {
    for (const { cue, amount } of own) {
      const weight = (cueWeights[cue] ?? 0) * amount;
      for (const other of inB.get(cue) ?? []) passageTally.add(other.passage, weight * other.amount);
    }
    // The plain sum is the most that two passages can come to, so few need a closer look.
    for (const { item: ofB, amount } of passageTally.takeBest(CLOSER_LOOKS)) {
      if (amount <= (best?.strength ?? 0)) break;
      const match = compare(floor, ofA, ofB);
      if (match === 'copy') isBesideCopy = true;
      else if (match.strength > (best?.strength ?? 0)) best = match;
    }
  }
  return best && { ...best, isBesideCopy };
}

/** Where a note holds each of these cues. */
function holdingsOf(
  { cues, emphasis, firstPassages, room }: Floor,
  note: number,
  wanted: readonly number[],
): Holding[] {
  const holdings: Holding[] = [];
  for (const cue of wanted) room[cue] = PASSAGES_PER_CUE;
  for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
    forItems(cues.ofPassage, passage, (cue, place) => {
      const left = room[cue] ?? 0;
      if (left === 0) return;
      room[cue] = left - 1;
      holdings.push({ cue, passage, amount: emphasis.at(passage, place) });
    });
  }
  for (const cue of wanted) room[cue] = 0;
  return holdings;
}

function compare({ cues, cueWeights, emphasis, notes }: Floor, ofA: number, ofB: number): Match | 'copy' {
  const [cuesA, cuesB] = [rowOf(cues.ofPassage, ofA), rowOf(cues.ofPassage, ofB)];
  const sums = { pointing: 0, wording: 0, bestWord: 0, phrases: 0, cues: 0, fewestHolders: Infinity };
  forShared(cuesA, cuesB, (cue, inA, inB) => {
    const weight =
      (cueWeights[cue] ?? 0) *
      emphasis.at(ofA, rowStart(cues.ofPassage, ofA) + inA) *
      emphasis.at(ofB, rowStart(cues.ofPassage, ofB) + inB);
    sums[cue < cues.firstTerm ? 'pointing' : 'wording'] += weight;
    if (cue >= cues.firstPhrase) sums.phrases++;
    else if (cue >= cues.firstTerm) sums.bestWord = Math.max(sums.bestWord, weight);
    sums.cues++;
    sums.fewestHolders = Math.min(sums.fewestHolders, cues.spread[cue] ?? Infinity);
  });
  const isMostlyShared = sums.cues >= COPY_SHARE * Math.min(cuesA.length, cuesB.length);
  if (sums.phrases >= COPY_PHRASES || (isMostlyShared && sums.cues >= SHORT_COPY_CUES)) return 'copy';
  const scale = rarity(sums.fewestHolders, notes.length) ** RAREST_POWER;
  const wording = scale * (sums.wording - (1 - LONE_WORD_SHARE) * sums.bestWord);
  const listing = Math.max(1, lowerBound(cuesA, cues.firstTerm) * lowerBound(cuesB, cues.firstTerm));
  return {
    passages: [ofA, ofB],
    strength: (scale * sums.pointing) / listing ** LISTING_POWER + wording,
    wording,
  };
}
