import { forItems, increase, rowCount, rowOf } from '../rows.ts';
import type { Cues } from './cues.ts';
import { passagesIn, type Scan } from './scan.ts';
import { isContent, termIn } from './tokens.ts';

// A passage that is about a thing tends to say it twice, and its note tends to come back to it.
const REPEATED_STRESS = 1.6;
const RETURNS_POWER = 0.12;
const MOST_RETURNS = 8;
/** In a longer note than this, a word must come back more often to count the same. */
const LONG_NOTE_PASSAGES = 100;
/** A stress is kept in one byte, in this many steps to the unit. */
const STEPS = 64;

/** The more else a passage says, the likelier it is that a shared word is a passing remark. */
const BULK_POWER = 0.25;
/** A word that no other note holds weighs nothing in a bridge, but is as much a subject as any. */
const UNSHARED_WEIGHT = 0.8;
/** A short line makes a poor quote, but hardly a poorer bridge. */
const CLARITY_POWER = 0.25;

/** What each passage dwells on, as against what it only mentions. */
export interface Emphasis {
  /** By passage, from 0 to 1: most for a clear one that says one thing. */
  readonly focus: Float32Array;
  /** What a passage makes of the cue at this place of `Cues.ofPassage.items`: its focus, or more for a stressed word. */
  readonly at: (passage: number, place: number) => number;
}

export function findEmphasis(scan: Scan, cues: Cues, cueWeights: Float32Array): Emphasis {
  const { ofPassage, spread } = cues;
  const stress = stressWords(scan, cues);
  const focus = new Float32Array(rowCount(ofPassage)).map((_, passage) => {
    let bulk = 1;
    forWords(cues, passage, (word, place) => {
      const weight = spread[word] === 1 ? UNSHARED_WEIGHT : (cueWeights[word] ?? 0);
      bulk += weight * ((stress[place] ?? 0) / STEPS) ** 2;
    });
    return (scan.clarity[passage] ?? 0) ** CLARITY_POWER / bulk ** BULK_POWER;
  });
  return { focus, at: (passage, place) => ((focus[passage] ?? 0) * (stress[place] ?? 0)) / STEPS };
}

/** Beside `ofPassage.items`. */
function stressWords({ notes, firstPassages, tokens }: Scan, cues: Cues): Uint8Array {
  const stress = new Uint8Array(cues.ofPassage.items.length).fill(STEPS);
  const [inPassage, inNote] = [new Int32Array(cues.firstPhrase), new Int32Array(cues.firstPhrase)];
  for (let note = 0; note < notes.length; note++) {
    const passages = passagesIn(firstPassages, note);
    const byChance = Math.max(1, passages.length / LONG_NOTE_PASSAGES);
    for (const passage of passages) forWords(cues, passage, (word) => increase(inNote, word));
    for (const passage of passages) {
      forWords(cues, passage, (word) => (inPassage[word] = 0));
      for (const token of rowOf(tokens, passage)) {
        if (isContent(token)) increase(inPassage, cues.firstTerm + termIn(token));
      }
      forWords(cues, passage, (word, place) => {
        const returns = Math.min(MOST_RETURNS, Math.max(1, (inNote[word] ?? 0) / byChance));
        const repeated = (inPassage[word] ?? 0) > 1 ? REPEATED_STRESS : 1;
        stress[place] = Math.round(STEPS * repeated * returns ** RETURNS_POWER);
      });
    }
    for (const passage of passages) forWords(cues, passage, (word) => (inNote[word] = 0));
  }
  return stress;
}

function forWords(
  { ofPassage, firstTerm, firstPhrase }: Cues,
  passage: number,
  visit: (word: number, place: number) => void,
): void {
  forItems(ofPassage, passage, (cue, place) => {
    if (cue >= firstTerm && cue < firstPhrase) visit(cue, place);
  });
}
