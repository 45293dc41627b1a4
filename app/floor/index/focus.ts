import { rowCount, rowStart, type Rows } from '../../text/sparse-rows.ts';
import { FOCUS } from '../weights.ts';
import { hasOwnWords, type TokenizedCorpus } from './corpus.ts';
import { isContent, termIn } from './tokens.ts';

// Tells what each passage is about from what it only mentions.

/** A word's stress, its multiplier for being repeated, is stored in one byte with this many steps to the unit. */
const STEPS = 64;

interface WordRows {
  readonly ofPassage: Rows;
  readonly firstTerm: number;
  readonly firstPhrase: number;
}

interface Emphasised {
  readonly focus: Float32Array;
  readonly features: { readonly stress: Uint8Array };
}

/** The multiplier of the feature at this place of `ofPassage.items`: the passage's focus times the word's stress. */
export function emphasisAt({ focus, features }: Emphasised, passage: number, place: number): number {
  return ((focus[passage] ?? 0) * (features.stress[place] ?? 0)) / STEPS;
}

/** By passage, from 0 to 1: most for a clear one that says one thing. */
export function findFocus(
  { clarity }: TokenizedCorpus,
  features: WordRows & { readonly stress: Uint8Array; readonly noteCounts: Int32Array },
  featureWeights: Float32Array,
): Float32Array {
  const { ofPassage, stress, noteCounts, firstTerm, firstPhrase } = features;
  const wordWeights = new Float64Array(firstPhrase);
  for (let word = firstTerm; word < firstPhrase; word++)
    wordWeights[word] =
      (noteCounts[word] === 1 ? FOCUS.unsharedWord : (featureWeights[word] ?? 0)) / STEPS ** 2;
  const focus = new Float32Array(rowCount(ofPassage));
  for (let passage = 0; passage < focus.length; passage++) {
    let totalWeight = 1;
    for (let place = rowStart(ofPassage, passage); place < rowStart(ofPassage, passage + 1); place++) {
      const feature = ofPassage.items[place] ?? 0;
      if (feature >= firstPhrase) break;
      totalWeight += (wordWeights[feature] ?? 0) * (stress[place] ?? 0) * (stress[place] ?? 0);
    }
    focus[passage] = (clarity[passage] ?? 0) ** FOCUS.clarityPower / totalWeight ** FOCUS.lengthPower;
  }
  return focus;
}

/** The stress of each item of `ofPassage`, which holds the passages of `notes` and no others. */
export function stressWords(
  corpus: TokenizedCorpus,
  { ofPassage, firstTerm, firstPhrase }: WordRows,
  notes: readonly number[],
): Uint8Array {
  const { firstPassages, tokens } = corpus;
  const { items } = ofPassage;
  const stress = new Uint8Array(items.length).fill(STEPS);
  const [inPassage, inNote] = [new Int32Array(firstPhrase), new Int32Array(firstPhrase)];
  /** Adds to the count of each word in a stretch of the rows. */
  function count(counts: Int32Array, start: number, end: number, amount: number): void {
    for (let place = start; place < end; place++) {
      const word = items[place] ?? 0;
      if (word < firstPhrase) counts[word] = (counts[word] ?? 0) + amount;
    }
  }

  function stressPassage(passage: number, row: number, byChance: number): void {
    for (let at = rowStart(tokens, passage); at < rowStart(tokens, passage + 1); at++) {
      const token = tokens.items[at] ?? 0;
      const word = firstTerm + termIn(token);
      if (isContent(token)) inPassage[word] = (inPassage[word] ?? 0) + 1;
    }
    for (let place = rowStart(ofPassage, row); place < rowStart(ofPassage, row + 1); place++) {
      const word = items[place] ?? 0;
      if (word < firstTerm || word >= firstPhrase) continue;
      const recurrences = Math.min(FOCUS.maxRecurrences, (inNote[word] ?? 0) / byChance);
      const repeated = (inPassage[word] ?? 0) > 1 ? FOCUS.repeated : 1;
      const recurring = recurrences > 1 ? recurrences ** FOCUS.recurrencePower : 1;
      stress[place] = Math.round(STEPS * repeated * recurring);
      inPassage[word] = 0;
    }
  }

  let row = 0;
  for (const note of notes) {
    const first = firstPassages[note] ?? 0;
    const passages = (firstPassages[note + 1] ?? 0) - first;
    const [start, end] = [rowStart(ofPassage, row), rowStart(ofPassage, row + passages)];
    count(inNote, start, end, 1);
    for (let passage = first; passage < first + passages; passage++, row++) {
      if (hasOwnWords(corpus, passage))
        stressPassage(passage, row, Math.max(1, passages / FOCUS.longNotePassages));
    }
    count(inNote, start, end, -1);
  }
  return stress;
}
