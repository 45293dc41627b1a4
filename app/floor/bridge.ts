import type { Floor } from './prepare.ts';
import { forShared, rowOf, rowStart } from './rows.ts';
import { K } from './knobs.ts';

/** A cue that runs through a whole note is looked for in this many of its passages. */
const PASSAGES_PER_CUE = 6;
/** One word in common is mostly chance, so the weightiest counts only this much. */
const LONE_WORD_SHARE = 0.5;
/** Passages with this many phrases in common are one text with small changes; so are short ones with half as many. */
const COPY_PHRASES = 8;
const COPY_SHARE = 0.6;

/** The two passages, one of each note, that share most. */
export interface Bridge {
  readonly passages: readonly [number, number];
  readonly strength: number;
  /** The part of `strength` that comes from words and phrases. */
  readonly wording: number;
}

export function findBridge(floor: Floor, a: number, b: number): Bridge | null {
  const { cues, clarity } = floor;
  const passagesWith = new Map<number, number[]>();
  forShared(rowOf(cues.ofNote, a), rowOf(cues.ofNote, b), (cue) => passagesWith.set(cue, []));
  if (passagesWith.size === 0) return null;
  forCues(floor, a, (passage, cue) => {
    const passages = passagesWith.get(cue);
    if (passages && passages.length < PASSAGES_PER_CUE) passages.push(passage);
  });

  // The sums so far bound a bridge from above, so few pairs of passages need comparing.
  let best: Bridge | null = null;
  let current = -1;
  const sums = new Map<number, number>();
  forCues(floor, b, (ofB, cue) => {
    const passages = passagesWith.get(cue);
    if (!passages) return;
    if (ofB !== current) sums.clear();
    current = ofB;
    for (const ofA of passages) {
      const sum = (sums.get(ofA) ?? 0) + (cues.weights[cue] ?? 0);
      const isPromising = sum * (clarity[ofA] ?? 0) * (clarity[ofB] ?? 0) > (best?.strength ?? 0);
      sums.set(ofA, isPromising ? -Infinity : sum);
      if (!isPromising) continue;
      const bridge = compare(floor, ofA, ofB);
      if (bridge.strength > (best?.strength ?? 0)) best = bridge;
    }
  });
  return best;
}

function forCues(
  { cues: { ofPassage }, firstPassages }: Floor,
  note: number,
  visit: (passage: number, cue: number) => void,
): void {
  for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
    for (let at = rowStart(ofPassage, passage); at < rowStart(ofPassage, passage + 1); at++) {
      visit(passage, ofPassage.items[at] ?? 0);
    }
  }
}

function compare({ cues, clarity }: Floor, ofA: number, ofB: number): Bridge {
  const [cuesA, cuesB] = [rowOf(cues.ofPassage, ofA), rowOf(cues.ofPassage, ofB)];
  const sums = { pointing: 0, wording: 0, bestWord: 0, phrases: 0, cues: 0 };
  forShared(cuesA, cuesB, (cue) => {
    const weight = cues.weights[cue] ?? 0;
    sums[cue < cues.firstTerm ? 'pointing' : 'wording'] += weight;
    if (cue >= cues.firstPhrase) sums.phrases++;
    else if (cue >= cues.firstTerm) sums.bestWord = Math.max(sums.bestWord, weight);
    sums.cues++;
  });
  const isMostlyShared = sums.cues >= COPY_SHARE * Math.min(cuesA.length, cuesB.length);
  const isCopy = sums.phrases >= (isMostlyShared ? COPY_PHRASES / 2 : COPY_PHRASES);
  const scale = isCopy ? 0 : (clarity[ofA] ?? 0) * (clarity[ofB] ?? 0);
  const wording = scale * (sums.wording - (1 - LONE_WORD_SHARE) * sums.bestWord);
  return { passages: [ofA, ofB], strength: scale * sums.pointing + wording, wording };
}
