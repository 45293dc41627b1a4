import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import type { Corpus, Note } from '../../contract/graph.ts';
import type { Pair } from '../../contract/resonance.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import { createLexicon, type Lexicon } from '../../text/lexicon.ts';
import { placeOf, rowOf, rowSize, sortedSet } from '../../text/sparse-rows.ts';
import { meaningOf, type Meaning } from '../meaning/search.ts';
import type { TokenizedCorpus } from './corpus.ts';
import type { GraphStats } from './graph.ts';
import { buildNameTrie, type NameTrie } from './names.ts';
import { tokenize, type TokenizedPassage } from './tokens.ts';
import { createAccumulator, type Accumulator } from './top-k.ts';
import { updateFloorIndex, type FloorIndex } from './update.ts';
import { weighTerms, type Vectors } from './vectors.ts';

/** Many paths run through the same few notes, so the text of this many is kept. */
const CACHED_NOTES = 750;

type KeptColumns = Pick<
  TokenizedCorpus,
  | 'targets'
  | 'termUses'
  | 'firstPassages'
  | 'titles'
  | 'firstNames'
  | 'names'
  | 'roles'
  | 'clarity'
  | 'copies'
>;

/** A folder's index, opened for the later stages. It holds numbers, and fetches text on demand. */
export interface Floor
  extends GraphStats, KeptColumns, Pick<FloorIndex, 'features' | 'featureWeights' | 'focus' | 'mentions'> {
  readonly notes: readonly Note[];
  /** Each note's number. */
  readonly indexByPath: ReadonlyMap<string, number>;
  readonly lexicon: Lexicon;
  readonly vectors: Vectors;
  readonly nameTrie: () => NameTrie;
  /** By passage: where its tokens would start. Only the differences count. */
  readonly tokenStarts: Int32Array;
  /** Null until the sentence model has read some of the folder. */
  readonly meaning: Meaning | null;
  /** By note: the cumulative weight of being drawn as a start. */
  readonly startWeights: Float64Array;
  /** A note's text, for receipts. */
  readonly passagesOf: Corpus['passagesOf'];
  /** The same, split into words. */
  readonly read: (note: number) => readonly TokenizedPassage[];
  /** Reused buffers, so that no walk allocates by the size of the folder: by note, by passage and by feature. */
  readonly noteSums: Accumulator;
  readonly passageSums: Accumulator;
  readonly occurrencesLeft: Uint8Array;
}

/** The index's tokens are not needed after this. */
export function prepareFloor(
  source: Corpus,
  { corpus, graph, termCounts, features, featureWeights, focus, mentions }: FloorIndex = updateFloorIndex(
    source,
  ),
  embeddings?: Embeddings | null,
): Floor {
  const { notes } = source.graph;
  const { targets, termUses, firstPassages, titles, firstNames, names, roles, clarity, copies } = corpus;
  const lexicon = createLexicon(corpus.language, corpus.termKeys);
  const vectors = weighTerms(termCounts, corpus.termKeys.length);
  const indexByPath = new Map<string, number>();
  notes.forEach(({ path }, note) => indexByPath.set(path, note));
  return {
    ...graph,
    ...{ targets, termUses, firstPassages, titles, firstNames, names, roles, clarity, copies },
    ...{ features, featureWeights, focus, mentions },
    notes,
    indexByPath,
    lexicon,
    vectors,
    nameTrie: memoize(() => buildNameTrie({ firstNames, names })),
    tokenStarts: corpus.tokens.starts,
    meaning: embeddings ? meaningOf(embeddings) : null,
    startWeights: startWeightsOf(graph),
    ...readersOf(source, lexicon),
    noteSums: createAccumulator(notes.length),
    passageSums: createAccumulator(roles.length),
    occurrencesLeft: new Uint8Array(featureWeights.length),
  };
}

/** In words. */
export function lengthOf({ tokenStarts }: Floor, passage: number): number {
  return (tokenStarts[passage + 1] ?? 0) - (tokenStarts[passage] ?? 0);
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
  return new Float64Array(eligibility).map(
    (fit, note) => (sum += fit / Math.sqrt(1 + rowSize(neighbours, note))),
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
