import type { Corpus } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import {
  freshAmong,
  isUnchanged,
  lineageOf,
  outdatedAmong,
  versionedByPath,
  type Lineage,
} from '../../text/lineage.ts';
import { spliceOf } from '../../text/splice.ts';
import type { TokenizedCorpus } from './corpus.ts';
import { weighFeatures } from './feature-weights.ts';
import { phrasesIn, updateFeatures, type Features, type Rewrite } from './features.ts';
import { findFocus } from './focus.ts';
import { measureGraph, type GraphStats } from './graph.ts';
import { notesNaming, updateMentions, type Mentions } from './mentions.ts';
import { updatePhrases } from './phrases.ts';
import { languageOf } from './read-notes.ts';
import { updateCorpus } from './update-corpus.ts';
import { updateTermCounts, type TermCounts } from './vectors.ts';

// An index is updated in three steps, and a first one is an update in which every note is new:
//   1. The changed notes are read, and the others' tokens are kept.
//   2. Rows are made for the changed notes, and for the few others that a change reaches.
//   3. What depends on the whole folder is counted again, in quick passes over the rows.
// Terms, targets and phrases are numbered in the order of their keys, so the result is the same, to the bit, whatever
// the index was before.

/** Raise this with any change to what an index holds or how that is worked out, other than a weight. */
export const INDEX_VERSION = 3;

/** All that is derived from a folder's notes. It consists of typed arrays, which are quick to store, and has no words. */
export interface FloorIndex {
  readonly corpus: TokenizedCorpus;
  readonly features: Features;
  readonly termCounts: TermCounts;
  readonly mentions: Mentions;
  readonly graph: GraphStats;
  readonly featureWeights: Float32Array;
  /** By passage. See `findFocus`. */
  readonly focus: Float32Array;
}

/** Gives `kept` itself if no note has changed. Otherwise that is used up. */
export function updateFloorIndex(source: Corpus, kept?: FloorIndex, report?: Work['report']): FloorIndex {
  const notes = versionedByPath(source.graph.notes, (_, note) => source.versionOf(note));
  const traced = lineageOf(notes, kept?.corpus.notes);
  if (kept && isUnchanged(traced)) return kept;

  const known = { notes, ...languageOf(source, kept?.corpus) };
  const before = kept?.corpus.language === known.language && isInOrder(traced) ? kept : undefined;
  const lineage = before ? traced : lineageOf(notes);
  const { corpus, renumbering, changedNames } = updateCorpus(source, known, lineage, before?.corpus, report);

  const reached = (done: number): void => report?.({ label: 'Finding what is rare', done, total: 4 });
  reached(0);
  const origins = withoutRecopied(lineage.origins, corpus, before?.corpus);
  const phrases = updatePhrases(corpus, {
    origins,
    before: before?.features.phrases ?? new Float64Array(),
    doubted: before ? phrasesLeaving(before, { ...lineage, origins }) : [],
    terms: renumbering.terms,
  });
  const rewriting = (others: readonly number[]): Rewrite => {
    const rewritten = origins.slice();
    for (const note of others) rewritten[note] = -1;
    const firstPassagesBefore = before?.corpus.firstPassages;
    return { notes: freshAmong(rewritten), byNote: spliceOf(rewritten), firstPassagesBefore, renumbering };
  };
  reached(1);
  const features = updateFeatures(corpus, phrases, rewriting(phrases.affected), before?.features);
  reached(2);
  const termCounts = updateTermCounts(corpus, rewriting([]), before?.termCounts);
  const mentions = updateMentions(corpus, rewriting(notesNaming(corpus, changedNames)), before?.mentions);
  reached(3);

  const graph = measureGraph(corpus, source.graph);
  const featureWeights = weighFeatures(corpus, features, graph, mentions.namers);
  const focus = findFocus(corpus, features, featureWeights);
  return { corpus, features, termCounts, mentions, graph, featureWeights, focus };
}

/** Notes keep their order, unless joined folders are listed in another. */
function isInOrder({ places }: Lineage): boolean {
  const kept = places.filter((place) => place >= 0);
  return kept.every((place, at) => at === 0 || place > (kept[at - 1] ?? 0));
}

/** Takes its origin from each note with a passage that has become a copy, or has stopped being one. */
function withoutRecopied(origins: Int32Array, now: TokenizedCorpus, before?: TokenizedCorpus): Int32Array {
  if (!before) return origins;
  return origins.map((origin, note) => {
    if (origin < 0) return -1;
    const first = now.firstPassages[note] ?? 0;
    const shift = (before.firstPassages[origin] ?? 0) - first;
    for (let passage = first; passage < (now.firstPassages[note + 1] ?? 0); passage++)
      if ((now.copies[passage] === 1) !== (before.copies[passage + shift] === 1)) return -1;
    return origin;
  });
}

/** The old numbers of the phrases in the rows that are not kept. */
function phrasesLeaving({ corpus: { firstPassages }, features }: FloorIndex, lineage: Lineage): number[] {
  return outdatedAmong(lineage).flatMap((old) =>
    phrasesIn(features, firstPassages[old] ?? 0, firstPassages[old + 1] ?? 0),
  );
}
