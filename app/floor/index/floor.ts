import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import type { Corpus } from '../../contract/graph.ts';
import type { Pair } from '../../contract/resonance.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import type { Lexicon } from '../../text/lexicon.ts';
import { placeOf, rowOf, rowSize, sortedSet } from '../../text/sparse-rows.ts';
import { meaningOf, type Meaning } from '../meaning/search.ts';
import { WALK } from '../weights.ts';
import { tokenizeCorpus, type TokenizedCorpus } from './corpus.ts';
import { weighFeatures } from './feature-weights.ts';
import { indexFeatures, type Features } from './features.ts';
import { findEmphasis, type Emphasis } from './focus.ts';
import { measureGraph, type GraphStats } from './graph.ts';
import { findMentions, type Mentions } from './mentions.ts';
import { tokenize, type TokenizedPassage } from './tokens.ts';
import { createAccumulator, type Accumulator, type ItemSum } from './top-k.ts';
import { findVectors, nearestTo, type Vectors } from './vectors.ts';

/** Many paths run through the same few notes, so the text of this many is kept. */
const CACHED_NOTES = 750;

/**
 * The index of one folder: all that the later stages need, worked out once. It holds numbers, and fetches text on
 * demand.
 */
export interface Floor
  extends
    GraphStats,
    Pick<TokenizedCorpus, 'notes' | 'targets' | 'firstPassages' | 'titles' | 'roles' | 'clarity' | 'copies'> {
  /** Each note's number. */
  readonly indexByPath: ReadonlyMap<string, number>;
  readonly lexicon: Lexicon;
  readonly features: Features;
  readonly featureWeights: Float32Array;
  readonly emphasis: Emphasis;
  readonly vectors: Vectors;
  readonly mentions: Mentions;
  /** By passage: its length in words, up to 255. */
  readonly lengths: Uint8ClampedArray;
  /** Null until the sentence model has read some of the folder. */
  readonly meaning: Meaning | null;
  /** By note: the cumulative weight of being drawn as a start. */
  readonly startWeights: Float64Array;
  /** The top-k unlinked notes by TF-IDF cosine. */
  readonly nearest: (note: number) => readonly ItemSum[];
  /** A note's text, for receipts. */
  readonly passagesOf: Corpus['passagesOf'];
  /** The same, split into words. */
  readonly read: (note: number) => readonly TokenizedPassage[];
  /** Reused buffers, so that no walk allocates by the size of the folder: by note, by passage and by feature. */
  readonly noteSums: Accumulator;
  readonly passageSums: Accumulator;
  readonly occurrencesLeft: Uint8Array;
}

export function prepareFloor(source: Corpus, report?: Work['report'], embeddings?: Embeddings | null): Floor {
  const corpus = tokenizeCorpus(source, report);
  const reached = (done: number): void => report?.({ label: 'Finding what is rare', done, total: 4 });
  reached(0);
  const graph = measureGraph(corpus, source.graph.links);
  reached(1);
  const mentions = findMentions(corpus);
  reached(2);
  const features = indexFeatures(corpus);
  const featureWeights = weighFeatures(corpus, features, graph, mentions.namers);
  reached(3);
  const vectors = findVectors(corpus);
  const { notes, targets, firstPassages, titles, roles, clarity, copies } = corpus;
  return {
    ...graph,
    notes,
    targets,
    firstPassages,
    titles,
    roles,
    copies,
    indexByPath: new Map(notes.map(({ path }, note) => [path, note])),
    clarity,
    lexicon: corpus.lexicon,
    features,
    featureWeights,
    emphasis: findEmphasis(corpus, features, featureWeights),
    vectors,
    mentions,
    lengths: new Uint8ClampedArray(roles.length).map((_, passage) => rowSize(corpus.tokens, passage)),
    meaning: embeddings ? meaningOf(embeddings) : null,
    startWeights: startWeightsOf(graph),
    nearest: nearestNotes(graph, vectors),
    ...readersOf(source, corpus.lexicon),
    noteSums: createAccumulator(notes.length),
    passageSums: createAccumulator(roles.length),
    occurrencesLeft: new Uint8Array(featureWeights.length),
  };
}

export function areLinked({ neighbours }: GraphStats, a: number, b: number): boolean {
  return placeOf(rowOf(neighbours, a), b) >= 0;
}

/** Whether they lie in two folders. */
export function areApart({ notes }: Floor, a: number, b: number): boolean {
  return notes[a]?.folder !== notes[b]?.folder;
}

/** Favours notes with few links, which are the likeliest to lack one. */
function startWeightsOf({ eligibility, neighbours }: GraphStats): Float64Array {
  let sum = 0;
  return Float64Array.from(
    eligibility,
    (fit, note) => (sum += fit / Math.sqrt(1 + rowSize(neighbours, note))),
  );
}

function nearestNotes(graph: GraphStats, vectors: Vectors): Floor['nearest'] {
  const notes = graph.eligibility.length;
  const noteSums = createAccumulator(notes);
  return memoize((note: number) =>
    nearestTo(vectors, noteSums, note, WALK.byCosine, (other) => !areLinked(graph, note, other)),
  );
}

function readersOf(corpus: Corpus, lexicon: Lexicon): Pick<Floor, 'passagesOf' | 'read'> {
  const cached = <Result>(read: (note: number) => Result): typeof read =>
    memoize(read, { cache: new QuickLRU({ maxSize: CACHED_NOTES }) });
  const passagesOf = cached(corpus.passagesOf);
  return { passagesOf, read: cached((note) => tokenize(lexicon, passagesOf(note))) };
}

/** A note's neighbours, sorted: the notes that it is linked with, and those of its promoted pairs. */
export type Adjacency = (note: number) => Int32Array;

export function adjacencyOf(floor: Floor, promoted: readonly Pair[]): Adjacency {
  const widened = new Map<number, Int32Array>();
  const adjacency: Adjacency = (note) => widened.get(note) ?? rowOf(floor.neighbours, note);
  for (const [a, b] of promoted.map((pair) => notesOf(floor, pair)).filter((notes) => notes !== null)) {
    widened.set(a, sortedSet([...adjacency(a), b]));
    widened.set(b, sortedSet([...adjacency(b), a]));
  }
  return adjacency;
}

/** A pair as note numbers; null where one of its notes is gone. */
export function notesOf({ indexByPath }: Floor, { from, to }: Pair): [number, number] | null {
  const [a, b] = [indexByPath.get(from), indexByPath.get(to)];
  return a === undefined || b === undefined || a === b ? null : [a, b];
}

/** The same number for a pair, whichever note comes first. */
export function pairKey({ indexByPath }: Floor, a: number, b: number): number {
  return Math.min(a, b) * indexByPath.size + Math.max(a, b);
}

export function pathOf({ notes }: Floor, note: number): string {
  return notes[note]?.path ?? '';
}
