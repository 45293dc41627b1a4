import type { Floor } from './prepare.ts';
import { forShared, lowerBound, rowOf, rowStart } from './rows.ts';
import { termIn } from './text/tokens.ts';

/** A cue that runs through a whole note is looked for in this many of its passages. */
const PASSAGES_PER_CUE = 6;
/** A cue counts more where a note is about it: where it stands in the title, or in a second passage. */
const IN_TITLE = 1.5;
const RECURRING = 1.4;
/** One word in common is mostly chance, so the weightiest counts only this much. */
const LONE_WORD_SHARE = 0.25;
/** A link among many in its passage is one of a list, and counts less. */
const LISTING_POWER = 0.2;
/** Passages with this many phrases in common are one text with small changes; so is a short one that is mostly shared. */
const COPY_PHRASES = 8;
const SHORT_COPY_PHRASES = 3;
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

/** A cue that both notes hold. */
interface Shared {
  readonly inA: number[];
  readonly inB: number[];
  weight: number;
}

/** `a` is the lower index. */
export function findBridge(floor: Floor, a: number, b: number): Bridge | null {
  const shared = sharedCues(floor, a, b);
  const passageCount = floor.clarity.length;
  const sums = new Map<number, number>();
  for (const { inA, inB, weight } of shared.values()) {
    for (const ofA of inA) {
      for (const ofB of inB) {
        const key = (ofA - (floor.firstPassages[a] ?? 0)) * passageCount + ofB;
        sums.set(key, (sums.get(key) ?? 0) + weight);
      }
    }
  }
  let best: Match | null = null;
  let isBesideCopy = false;
  for (const [key, sum] of sums) {
    const [ofA, ofB] = [Math.floor(key / passageCount) + (floor.firstPassages[a] ?? 0), key % passageCount];
    // The plain sum is the most that two passages can come to, so few need a closer look.
    if (sum * (floor.clarity[ofA] ?? 0) * (floor.clarity[ofB] ?? 0) <= (best?.strength ?? 0)) continue;
    const match = compare(floor, shared, ofA, ofB);
    if (match === 'copy') isBesideCopy = true;
    else if (match.strength > (best?.strength ?? 0)) best = match;
  }
  return best && { ...best, isBesideCopy };
}

function sharedCues(
  { cues, cueWeights, firstPassages, titles }: Floor,
  a: number,
  b: number,
): Map<number, Shared> {
  const shared = new Map<number, Shared>();
  forShared(rowOf(cues.ofNote, a), rowOf(cues.ofNote, b), (cue) => {
    const weight = cueWeights[cue] ?? 0;
    if (weight > 0) shared.set(cue, { inA: [], inB: [], weight });
  });
  for (const term of new Set([...rowOf(titles, a), ...rowOf(titles, b)].map(termIn))) {
    const found = shared.get(cues.firstTerm + term);
    if (found) found.weight *= IN_TITLE;
  }
  for (const [note, side] of shared.size > 0
    ? ([
        [a, 'inA'],
        [b, 'inB'],
      ] as const)
    : []) {
    for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
      for (let at = rowStart(cues.ofPassage, passage); at < rowStart(cues.ofPassage, passage + 1); at++) {
        const found = shared.get(cues.ofPassage.items[at] ?? 0);
        if (!found || found[side].length === PASSAGES_PER_CUE) continue;
        if (found[side].push(passage) === 2) found.weight *= RECURRING;
      }
    }
  }
  return shared;
}

function compare(
  { cues, clarity }: Floor,
  shared: ReadonlyMap<number, Shared>,
  ofA: number,
  ofB: number,
): Match | 'copy' {
  const [cuesA, cuesB] = [rowOf(cues.ofPassage, ofA), rowOf(cues.ofPassage, ofB)];
  const sums = { pointing: 0, wording: 0, bestWord: 0, phrases: 0, cues: 0 };
  forShared(cuesA, cuesB, (cue) => {
    const weight = shared.get(cue)?.weight ?? 0;
    sums[cue < cues.firstTerm ? 'pointing' : 'wording'] += weight;
    if (cue >= cues.firstPhrase) sums.phrases++;
    else if (cue >= cues.firstTerm) sums.bestWord = Math.max(sums.bestWord, weight);
    sums.cues++;
  });
  const isMostlyShared = sums.cues >= COPY_SHARE * Math.min(cuesA.length, cuesB.length);
  if (sums.phrases >= (isMostlyShared ? SHORT_COPY_PHRASES : COPY_PHRASES)) return 'copy';
  const scale = (clarity[ofA] ?? 0) * (clarity[ofB] ?? 0);
  const wording = scale * (sums.wording - (1 - LONE_WORD_SHARE) * sums.bestWord);
  const listing = Math.max(1, lowerBound(cuesA, cues.firstTerm) * lowerBound(cuesB, cues.firstTerm));
  const pointing = (scale * sums.pointing) / listing ** LISTING_POWER;
  return { passages: [ofA, ofB], strength: pointing + wording, wording };
}
