import {
  buildRows,
  countItems,
  findRepeats,
  invert,
  lowerBound,
  rowCount,
  rowOf,
  sortedSet,
  type Repeats,
  type Rows,
} from '../../text/sparse-rows.ts';
import { FEATURES } from '../weights.ts';
import { hasOwnWords, passagesIn, type TokenizedCorpus } from './corpus.ts';
import { forPhrases, isContent, termIn } from './tokens.ts';

/**
 * A feature is anything that two passages can share: a link target, a term (a stemmed word) or a two-word phrase.
 * They are numbered in that order.
 */
export interface Features {
  readonly firstTerm: number;
  readonly firstPhrase: number;
  readonly phrases: Repeats;
  /** By passage, sorted. Template text and copied text have none, and a property has only its targets. */
  readonly ofPassage: Rows;
  /** By note, sorted. */
  readonly ofNote: Rows;
  /** By feature: its document frequency, in notes. */
  readonly noteCounts: Int32Array;
  /** The inverted index. By feature: the passages that hold it, or none if they exceed `FEATURES.maxFanOut`. */
  readonly postings: Rows;
}

export function indexFeatures(corpus: TokenizedCorpus): Features {
  const { firstPassages } = corpus;
  const firstTerm = corpus.targets.size();
  const firstPhrase = firstTerm + corpus.lexicon.termCount();
  const phrases = findPhrases(corpus);
  const ofPassage = buildRows(rowCount(corpus.tokens), (passage) => {
    const targets = rowOf(corpus.references, passage);
    if (!hasOwnWords(corpus, passage)) return corpus.roles[passage] === 'property' ? sortedSet(targets) : [];
    const features = [...targets];
    const tokens = rowOf(corpus.tokens, passage);
    for (const token of tokens) if (isContent(token)) features.push(firstTerm + termIn(token));
    forPhrases(tokens, (key) => {
      const phrase = phrases.numberOf(key);
      if (phrase >= 0) features.push(firstPhrase + phrase);
    });
    return sortedSet(features);
  });
  const ofNote = buildRows(corpus.notes.length, (note) =>
    sortedSet(rowOf(ofPassage, firstPassages[note] ?? 0, firstPassages[note + 1])),
  );
  const noteCounts = countItems(ofNote, firstPhrase + phrases.size);
  const postings = invert(ofPassage, noteCounts.length, { maxRows: FEATURES.maxFanOut });
  return { firstTerm, firstPhrase, phrases, ofPassage, ofNote, noteCounts, postings };
}

/** A term's document frequency in the notes' text. It is 0 for one that occurs only in a name. */
export function notesWithTerm({ firstTerm, firstPhrase, noteCounts }: Features, term: number): number {
  return firstTerm + term < firstPhrase ? (noteCounts[firstTerm + term] ?? 0) : 0;
}

/** A note's tags, sources and unwritten links, sorted. */
export function nonNoteTargetsOf({ ofNote, firstTerm }: Features, note: number): Int32Array {
  const features = rowOf(ofNote, note);
  return features.subarray(lowerBound(features, rowCount(ofNote)), lowerBound(features, firstTerm));
}

function findPhrases(corpus: TokenizedCorpus): Repeats {
  return findRepeats(corpus.notes.length, corpus.tokens.items.length, (note) => {
    const keys = new Set<number>();
    for (const passage of passagesIn(corpus.firstPassages, note)) {
      if (hasOwnWords(corpus, passage)) forPhrases(rowOf(corpus.tokens, passage), (key) => keys.add(key));
    }
    return keys;
  });
}
