import { rarity } from '../rarity.ts';
import {
  buildRows,
  increase,
  invert,
  lowerBound,
  rowCount,
  rowOf,
  rowSize,
  sortedSet,
  type Rows,
} from '../rows.ts';
import { findRepeats, type Repeats } from './repeats.ts';
import { passagesIn, type Scan } from './scan.ts';
import { forPhrases, isContent, isOwnWord, termIn } from './tokens.ts';
import { K } from '../knobs.ts';

/** A cue is anything that two passages can share. Targets are numbered first, then terms, then phrases. */
export interface Cues {
  readonly firstTerm: number;
  readonly firstPhrase: number;
  readonly phrases: Repeats;
  /** By passage, sorted. Template text and copied text have none. */
  readonly ofPassage: Rows;
  /** By note, sorted. */
  readonly ofNote: Rows;
  /** By cue: the notes that hold it. */
  readonly holders: Rows;
  /** By cue, from 0 to 1. */
  readonly weights: Float32Array;
}

export function findCues(scan: Scan, conductance: Float32Array): Cues {
  const notes = scan.notes.length;
  const firstTerm = scan.targets.size();
  const firstPhrase = firstTerm + scan.lexicon.termCount();
  const hasOwnWords = (passage: number): boolean =>
    scan.copies[passage] === 1 && scan.roles[passage] !== 'property';
  const phrases = findRepeats(notes, scan.tokens.items.length, (note) => {
    const keys = new Set<number>();
    for (const passage of passagesIn(scan.firstPassages, note).filter(hasOwnWords)) {
      forPhrases(rowOf(scan.tokens, passage), (key) => keys.add(key));
    }
    return keys;
  });

  const ofPassage = buildRows(rowCount(scan.tokens), (passage) => {
    if (scan.copies[passage] !== 1 && scan.roles[passage] !== 'property') return [];
    const cues = [...rowOf(scan.references, passage)];
    if (hasOwnWords(passage)) {
      const tokens = rowOf(scan.tokens, passage);
      for (const token of tokens) if (isOwnWord(token)) cues.push(firstTerm + termIn(token));
      forPhrases(tokens, (key) => {
        const phrase = phrases.numberOf(key);
        if (phrase >= 0) cues.push(firstPhrase + phrase);
      });
    }
    return sortedSet(cues);
  });
  const ofNote = buildRows(notes, (note) =>
    sortedSet(rowOf(ofPassage, scan.firstPassages[note] ?? 0, scan.firstPassages[note + 1])),
  );
  const holders = invert(ofNote, firstPhrase + phrases.size);
  const topicality = topicalityOf(scan, hasOwnWords);
  const weights = Float32Array.from({ length: rowCount(holders) }, (_, cue) => {
    if (rowSize(holders, cue) < 2) return 0;
    if (cue < firstTerm)
      return (conductance[cue] ?? 0) * (2 / rowSize(holders, cue)) ** K.refSteep * (scan.targets.kindOf(cue) === 'tag' ? K.tagBridge : K.refBridge);
    return (
      rarity(rowSize(holders, cue), notes) ** K.wordPower * (topicality[cue - firstTerm] ?? K.phraseBridge)
    );
  });
  return { firstTerm, firstPhrase, phrases, ofPassage, ofNote, holders, weights };
}

/**
 * By term, from 0 to 1. A word that is a subject, such as "reinforce", comes again in the notes that use it;
 * one that is only a manner of speaking, such as "intended", does not, however rare it is.
 */
function topicalityOf(scan: Scan, counts: (passage: number) => boolean): Float32Array {
  const byTerm = (): Int32Array => new Int32Array(scan.lexicon.termCount());
  const [holders, repeaters, lastHolder, lastRepeater] = [
    byTerm(),
    byTerm(),
    byTerm().fill(-1),
    byTerm().fill(-1),
  ];
  for (let note = 0; note < scan.notes.length; note++) {
    const passages = passagesIn(scan.firstPassages, note).filter(counts);
    for (const tokens of [
      rowOf(scan.titles, note),
      ...passages.map((passage) => rowOf(scan.tokens, passage)),
    ]) {
      for (const token of tokens) {
        const term = termIn(token);
        if (!isContent(token) || lastRepeater[term] === note) continue;
        const isRepeat = lastHolder[term] === note;
        increase(isRepeat ? repeaters : holders, term);
        (isRepeat ? lastRepeater : lastHolder)[term] = note;
      }
    }
  }
  const sum = (counts: Int32Array): number => counts.reduce((total, count) => total + count, 0);
  // Short notes repeat few words, so the measure is the folder's own rate.
  const topicalRate = (K.topicFull * sum(repeaters)) / sum(holders);
  return Float32Array.from(holders, (held, term) =>
    Math.min(1, ((repeaters[term] ?? 0) + K.topicPrior) / (held * topicalRate + K.topicPrior)),
  );
}

/** A note's tags, sources and unwritten links, sorted. */
export function outsideTargetsOf({ ofNote, firstTerm }: Cues, note: number): Int32Array {
  const cues = rowOf(ofNote, note);
  return cues.subarray(lowerBound(cues, rowCount(ofNote)), lowerBound(cues, firstTerm));
}

/** A note's words and phrases, sorted. */
export function wordingOf({ ofNote, firstTerm }: Cues, note: number): Int32Array {
  const cues = rowOf(ofNote, note);
  return cues.subarray(lowerBound(cues, firstTerm));
}
