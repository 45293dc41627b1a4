import type { Floor } from './prepare.ts';
import { forShared, rowOf } from './rows.ts';
import { passagesIn } from './text/scan.ts';
import { K } from './knobs.ts';

/** A cue that runs through a whole note is looked for in this many of its passages. */
const PASSAGES_PER_CUE = 6;
/** Passages that share this many phrases, and most of the shorter one, are one text with small changes. */
const COPY_PHRASES = 4;
const COPY_SHARE = 0.6;

/** The two passages, one of each note, that share most. */
export interface Bridge {
  readonly passages: readonly [number, number];
  readonly strength: number;
  /** The part of `strength` that comes from words and phrases. */
  readonly wording: number;
}

export function findBridge(floor: Floor, a: number, b: number): Bridge | null {
  const { cues, firstPassages } = floor;
  const passagesWith = new Map<number, number[]>();
  for (const passage of passagesIn(firstPassages, a)) {
    for (const cue of rowOf(cues.ofPassage, passage)) {
      if (cues.weights[cue] === 0) continue;
      const passages = passagesWith.get(cue);
      if (!passages) passagesWith.set(cue, [passage]);
      else if (passages.length < PASSAGES_PER_CUE) passages.push(passage);
    }
  }
  let best: Bridge | null = null;
  const sums = new Map<number, number>();
  for (const ofB of passagesIn(firstPassages, b)) {
    sums.clear();
    for (const cue of rowOf(cues.ofPassage, ofB)) {
      for (const ofA of passagesWith.get(cue) ?? [])
        sums.set(ofA, (sums.get(ofA) ?? 0) + (cues.weights[cue] ?? 0));
    }
    for (const [ofA, sum] of sums) {
      if (sum <= (best?.strength ?? 0)) continue;
      const bridge = compare(floor, ofA, ofB);
      if (bridge.strength > (best?.strength ?? 0)) best = bridge;
    }
  }
  return best;
}

function compare(floor: Floor, ofA: number, ofB: number): Bridge {
  const { cues, clarity } = floor;
  const [cuesA, cuesB] = [rowOf(cues.ofPassage, ofA), rowOf(cues.ofPassage, ofB)];
  let [pointing, wording, bestWord, phrases, shared] = [0, 0, 0, 0, 0];
  forShared(cuesA, cuesB, (cue) => {
    const weight = cues.weights[cue] ?? 0;
    if (cue < cues.firstTerm) pointing += weight;
    else wording += weight;
    if (cue >= cues.firstPhrase) phrases++;
    else if (cue >= cues.firstTerm) bestWord = Math.max(bestWord, weight);
    shared++;
  });
  wording -= K.lone * bestWord;
  const isCopy =
    phrases >= 2 * COPY_PHRASES ||
    (phrases >= COPY_PHRASES && shared >= COPY_SHARE * Math.min(cuesA.length, cuesB.length));
  const scale = isCopy ? 0 : (clarity[ofA] ?? 0) * (clarity[ofB] ?? 0);
  return { passages: [ofA, ofB], strength: (pointing + wording) * scale, wording: wording * scale };
}
