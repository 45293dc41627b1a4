import type { Corpus } from '../contract/graph.ts';
import type { Work } from '../contract/work.ts';
import { remember } from './remember.ts';
import { placeOf, rowOf, rowSize } from './rows.ts';
import { findStanding, type Standing } from './standing.ts';
import { createTally, type Scored, type Tally } from './tally.ts';
import { weighCues } from './text/cue-weights.ts';
import { findCues, type Cues } from './text/cues.ts';
import { findEmphasis, type Emphasis } from './text/emphasis.ts';
import type { Lexicon } from './text/lexicon.ts';
import { closestTo, findVectors, type Vectors } from './text/likeness.ts';
import { findMentions, type Mentions } from './text/mentions.ts';
import { scanCorpus, type Scan } from './text/scan.ts';
import { tokenize, type ReadPassage } from './text/tokens.ts';

/** A note's five closest by text are near it. In a larger folder the next few are hardly further, and count too. */
const FEWEST_CLOSEST = 5;
const MOST_CLOSEST = 10;
const CLOSEST_SHARE = 0.04;
/** Many paths run through the same few notes, so the text of this many is kept. */
const NOTES_AT_HAND = 1500;

/** All that episodes need to know of one folder, worked out once. It holds numbers, not the notes' text. */
export interface Floor
  extends
    Standing,
    Pick<Scan, 'notes' | 'targets' | 'firstPassages' | 'titles' | 'roles' | 'clarity' | 'copies'> {
  /** By path. */
  readonly indexes: ReadonlyMap<string, number>;
  readonly cues: Cues;
  readonly cueWeights: Float32Array;
  readonly emphasis: Emphasis;
  readonly vectors: Vectors;
  readonly mentions: Mentions;
  /** By note: the sum of the chances of being a start, up to and including its own. */
  readonly startOdds: Float64Array;
  /** The unlinked notes that are closest to a note by text. */
  readonly closest: (note: number) => readonly Scored[];
  /** A note's text, for receipts. */
  readonly passagesOf: Corpus['passagesOf'];
  /** The same, split into words. */
  readonly read: (note: number) => readonly ReadPassage[];
  /** Scratch space: by note, by passage and by cue. */
  readonly tally: Tally;
  readonly passageTally: Tally;
  readonly room: Uint8Array;
}

export function prepareFloor(corpus: Corpus, report?: Work['report']): Floor {
  const scan = scanCorpus(corpus, report);
  const reached = (done: number): void => report?.({ label: 'Finding what is rare', done, total: 4 });
  reached(0);
  const standing = findStanding(scan, corpus.graph.links);
  reached(1);
  const mentions = findMentions(scan);
  reached(2);
  const cues = findCues(scan);
  const cueWeights = weighCues(scan, cues, standing, mentions.namers);
  reached(3);
  const vectors = findVectors(scan);
  const { notes, targets, firstPassages, titles, roles, clarity, copies } = scan;
  return {
    ...standing,
    notes,
    targets,
    firstPassages,
    titles,
    roles,
    copies,
    indexes: new Map(notes.map(({ path }, note) => [path, note])),
    clarity,
    cues,
    cueWeights,
    emphasis: findEmphasis(scan, cues, cueWeights),
    vectors,
    mentions,
    startOdds: startOddsOf(standing),
    closest: closestNotes(standing, vectors),
    ...readersOf(corpus, scan.lexicon),
    tally: createTally(notes.length),
    passageTally: createTally(roles.length),
    room: new Uint8Array(cueWeights.length),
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
  const notes = standing.fitness.length;
  const count = Math.min(MOST_CLOSEST, Math.max(FEWEST_CLOSEST, Math.round(notes * CLOSEST_SHARE)));
  const tally = createTally(notes);
  return remember((note) =>
    closestTo(vectors, tally, note, count, (other) => !areLinked(standing, note, other)),
  );
}

function readersOf(corpus: Corpus, lexicon: Lexicon): Pick<Floor, 'passagesOf' | 'read'> {
  const passagesOf = remember(corpus.passagesOf, NOTES_AT_HAND);
  return { passagesOf, read: remember((note) => tokenize(lexicon, passagesOf(note)), NOTES_AT_HAND) };
}
