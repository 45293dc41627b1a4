import { buildRows, countItems, invert, lowerBound, rowCount, rowOf, sortedSet, type Rows } from '../rows.ts';
import { findRepeats, type Repeats } from './repeats.ts';
import { hasOwnWords, passagesIn, type Scan } from './scan.ts';
import { forPhrases, isContent, termIn } from './tokens.ts';

/** Past this many notes or passages, what they share says nothing of any two of them, and activation stops there. */
export const WIDEST_FAN = 150;

/** A cue is anything that two passages can share. Targets are numbered first, then terms, then phrases. */
export interface Cues {
  readonly firstTerm: number;
  readonly firstPhrase: number;
  readonly phrases: Repeats;
  /** By passage, sorted. Template text and copied text have none, and a property has only its targets. */
  readonly ofPassage: Rows;
  /** By note, sorted. */
  readonly ofNote: Rows;
  /** By cue: how many notes hold it. */
  readonly spread: Int32Array;
  /** By cue: the passages that hold it, unless they are more than `WIDEST_FAN`. */
  readonly holders: Rows;
}

export function findCues(scan: Scan): Cues {
  const { firstPassages } = scan;
  const firstTerm = scan.targets.size();
  const firstPhrase = firstTerm + scan.lexicon.termCount();
  const phrases = findPhrases(scan);
  const ofPassage = buildRows(rowCount(scan.tokens), (passage) => {
    const targets = rowOf(scan.references, passage);
    if (!hasOwnWords(scan, passage)) return scan.roles[passage] === 'property' ? sortedSet(targets) : [];
    const cues = [...targets];
    const tokens = rowOf(scan.tokens, passage);
    for (const token of tokens) if (isContent(token)) cues.push(firstTerm + termIn(token));
    forPhrases(tokens, (key) => {
      const phrase = phrases.numberOf(key);
      if (phrase >= 0) cues.push(firstPhrase + phrase);
    });
    return sortedSet(cues);
  });
  const ofNote = buildRows(scan.notes.length, (note) =>
    sortedSet(rowOf(ofPassage, firstPassages[note] ?? 0, firstPassages[note + 1])),
  );
  const spread = countItems(ofNote, firstPhrase + phrases.size);
  const holders = invert(ofPassage, spread.length, { widest: WIDEST_FAN });
  return { firstTerm, firstPhrase, phrases, ofPassage, ofNote, spread, holders };
}

/** How many notes hold a term in their text. One that was first met in a name has no cue. */
export function holdersOfTerm({ firstTerm, firstPhrase, spread }: Cues, term: number): number {
  return firstTerm + term < firstPhrase ? (spread[firstTerm + term] ?? 0) : 0;
}

/** A note's tags, sources and unwritten links, sorted. */
export function outsideTargetsOf({ ofNote, firstTerm }: Cues, note: number): Int32Array {
  const cues = rowOf(ofNote, note);
  return cues.subarray(lowerBound(cues, rowCount(ofNote)), lowerBound(cues, firstTerm));
}

function findPhrases(scan: Scan): Repeats {
  return findRepeats(scan.notes.length, scan.tokens.items.length, (note) => {
    const keys = new Set<number>();
    for (const passage of passagesIn(scan.firstPassages, note)) {
      if (hasOwnWords(scan, passage)) forPhrases(rowOf(scan.tokens, passage), (key) => keys.add(key));
    }
    return keys;
  });
}
