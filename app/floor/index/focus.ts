import { forItems, increase, rowCount, rowOf } from '../../text/sparse-rows.ts';
import { FOCUS } from '../weights.ts';
import { passagesIn, type TokenizedCorpus } from './corpus.ts';
import type { Features } from './features.ts';
import { isContent, termIn } from './tokens.ts';

/** A word's stress, its multiplier for being repeated, is stored in one byte with this many steps to the unit. */
const STEPS = 64;

/** Tells what each passage is about from what it only mentions. */
export interface Emphasis {
  /** By passage, from 0 to 1: most for a clear one that says one thing. */
  readonly focus: Float32Array;
  /**
   * The multiplier of the feature at this place of `Features.ofPassage.items`: the passage's focus times the word's
   * stress.
   */
  readonly at: (passage: number, place: number) => number;
}

export function findEmphasis(
  corpus: TokenizedCorpus,
  features: Features,
  featureWeights: Float32Array,
): Emphasis {
  const { ofPassage, noteCounts } = features;
  const stress = stressWords(corpus, features);
  const focus = new Float32Array(rowCount(ofPassage)).map((_, passage) => {
    let totalWeight = 1;
    forWords(features, passage, (word, place) => {
      const weight = noteCounts[word] === 1 ? FOCUS.unsharedWord : (featureWeights[word] ?? 0);
      totalWeight += weight * ((stress[place] ?? 0) / STEPS) ** 2;
    });
    return (corpus.clarity[passage] ?? 0) ** FOCUS.clarityPower / totalWeight ** FOCUS.lengthPower;
  });
  return { focus, at: (passage, place) => ((focus[passage] ?? 0) * (stress[place] ?? 0)) / STEPS };
}

/** The stress of each item of `ofPassage.items`. */
function stressWords({ notes, firstPassages, tokens }: TokenizedCorpus, features: Features): Uint8Array {
  const stress = new Uint8Array(features.ofPassage.items.length).fill(STEPS);
  const [inPassage, inNote] = [new Int32Array(features.firstPhrase), new Int32Array(features.firstPhrase)];
  for (let note = 0; note < notes.length; note++) {
    const passages = passagesIn(firstPassages, note);
    const byChance = Math.max(1, passages.length / FOCUS.longNotePassages);
    for (const passage of passages) forWords(features, passage, (word) => increase(inNote, word));
    for (const passage of passages) {
      forWords(features, passage, (word) => (inPassage[word] = 0));
      for (const token of rowOf(tokens, passage)) {
        if (isContent(token)) increase(inPassage, features.firstTerm + termIn(token));
      }
      forWords(features, passage, (word, place) => {
        const recurrences = Math.min(FOCUS.maxRecurrences, Math.max(1, (inNote[word] ?? 0) / byChance));
        const repeated = (inPassage[word] ?? 0) > 1 ? FOCUS.repeated : 1;
        stress[place] = Math.round(STEPS * repeated * recurrences ** FOCUS.recurrencePower);
      });
    }
    for (const passage of passages) forWords(features, passage, (word) => (inNote[word] = 0));
  }
  return stress;
}

function forWords(
  { ofPassage, firstTerm, firstPhrase }: Features,
  passage: number,
  visit: (word: number, place: number) => void,
): void {
  forItems(ofPassage, passage, (feature, place) => {
    if (feature >= firstTerm && feature < firstPhrase) visit(feature, place);
  });
}
