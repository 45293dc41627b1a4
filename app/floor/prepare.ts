import type { Corpus } from '../contract/graph.ts';
import type { Work } from '../contract/work.ts';
import { remember } from './remember.ts';
import { placeOf, rowOf, rowSize, type Rows } from './rows.ts';
import { findStanding, type Standing } from './standing.ts';
import { createTally, type Scored, type Tally } from './tally.ts';
import { findCues, type Cues } from './text/cues.ts';
import type { Lexicon } from './text/lexicon.ts';
import { closestTo, findVectors, type Vectors } from './text/likeness.ts';
import { findMentions, type Mentions } from './text/mentions.ts';
import { scanCorpus, type Targets } from './text/scan.ts';
import { clarityOf } from './text/clarity.ts';
import { tokenize, type ReadPassage } from './text/tokens.ts';
import { K } from './knobs.ts';

/** Many paths run through the same few notes, so the text of this many is kept. */
const NOTES_AT_HAND = 300;

/** All that episodes need to know of one folder, worked out once. It holds numbers, not the notes' text. */
export interface Floor extends Standing {
  readonly corpus: Corpus;
  readonly indexes: ReadonlyMap<string, number>;

  readonly targets: Targets;
  readonly firstPassages: Int32Array;
  readonly titles: Rows;
  /** By passage. */
  readonly clarity: Float32Array;
  /** By passage: how many notes hold it word for word. */
  readonly copies: Int32Array;
  /** By note, around 1. */
  readonly pull: Float32Array;
  readonly cues: Cues;
  readonly vectors: Vectors;
  readonly mentions: Mentions;
  /** By note: the sum of the chances of being a start, up to and including its own. */
  readonly startOdds: Float64Array;
  /** The unlinked notes that are closest to a note by text. */
  readonly closest: (note: number) => readonly Scored[];
  /** A note's text, for receipts. */
  readonly read: (note: number) => readonly ReadPassage[];
  /** Scratch space for walks. */
  readonly tally: Tally;
}

export function prepareFloor(corpus: Corpus, report?: Work['report']): Floor {
  const { notes, links } = corpus.graph;
  const scan = scanCorpus(corpus, report);
  const step = <Result>(done: number, work: () => Result): Result => {
    report?.({ label: 'Finding what is rare', done, total: 4 });
    return work();
  };
  const standing = step(0, () => findStanding(scan, links));
  const cues = step(1, () => findCues(scan, standing.conductance));
  const vectors = step(2, () => findVectors(scan));
  const mentions = step(3, () => findMentions(scan));
  return {
    ...standing,
    corpus,
    indexes: new Map(notes.map(({ path }, note) => [path, note])),
    read: readerOf(corpus, scan.lexicon),
    targets: scan.targets,
    firstPassages: scan.firstPassages,
    titles: scan.titles,
    clarity: clarityOf(scan),
    copies: scan.copies,
    pull: pullOf(standing, mentions),
    cues,
    vectors,
    mentions,
    startOdds: startOddsOf(standing),
    closest: closestNotes(standing, vectors),
    tally: createTally(notes.length),
  };
}

export function areLinked({ neighbours }: Standing, a: number, b: number): boolean {
  return placeOf(rowOf(neighbours, a), b) >= 0;
}

/** Notes with few links have the most room for one that nobody drew. */
function startOddsOf({ fitness, neighbours }: Standing): Float64Array {
  let sum = 0;
  return Float64Array.from(fitness, (fit, note) => (sum += fit / Math.sqrt(1 + rowSize(neighbours, note))));
}

function closestNotes(standing: Standing, vectors: Vectors): Floor['closest'] {
  const tally = createTally(standing.fitness.length);
  return remember((note) =>
    closestTo(vectors, tally, note, K.closest, (other) => !areLinked(standing, note, other)),
  );
}

function readerOf(corpus: Corpus, lexicon: Lexicon): Floor['read'] {
  return remember((note) => tokenize(lexicon, corpus.passagesOf(note)), NOTES_AT_HAND);
}

/** People link to notes that they keep naming and that are about one thing, so such notes rank higher. */
function pullOf({ substance, neighbours }: Standing, { namers }: Mentions): Float32Array {
  const inUse = (count: number): number => 1 + Math.min(count, K.fameCap) / 2;
  return Float32Array.from(
    substance,
    (words, note) =>
      inUse(rowSize(namers, note)) ** K.fame *
      inUse(rowSize(neighbours, note)) ** K.degPower *
      Math.min(1, K.usualWords / words) ** K.longPower,
  );
}
