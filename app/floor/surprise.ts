import type { Bridge } from './bridge.ts';
import type { Floor } from './prepare.ts';
import { rarity } from './rarity.ts';
import { forShared, rowOf } from './rows.ts';

/** What fewer notes hold is no more of a surprise, and more often one word in two senses. */
const FEWEST_HOLDERS = 6;
const RARITY_POWER = 1.8;
/** Makes up for the rarity of an ordinary bridge being well below 1. */
const SCALE = 2;

/**
 * What a far pair's bridge is multiplied by, from 0 to nearly 2. Two passages in the words of the folder's
 * main subject can share a great deal and tell their author nothing.
 */
export function surpriseOf({ cues, cueWeights, notes }: Floor, { passages: [ofA, ofB] }: Bridge): number {
  const sums = { logs: 0, weights: 0 };
  forShared(rowOf(cues.ofPassage, ofA), rowOf(cues.ofPassage, ofB), (cue) => {
    const weight = cue < cues.firstPhrase ? (cueWeights[cue] ?? 0) : 0;
    sums.logs += weight * Math.log(cues.spread[cue] ?? 1);
    sums.weights += weight;
  });
  if (sums.weights === 0) return 0;
  const typicalHolders = Math.exp(sums.logs / sums.weights);
  return SCALE * rarity(Math.max(FEWEST_HOLDERS, typicalHolders), notes.length) ** RARITY_POWER;
}
