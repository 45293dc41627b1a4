import {
  countHolders,
  forItems,
  groupRows,
  rowOf,
  placeOf,
  renumber,
  rowStart,
  RowWriter,
  type Rows,
} from '../../text/sparse-rows.ts';
import type { Splice } from '../../text/splice.ts';
import { hasOwnWords, passagesIn, ROLE, type TokenizedCorpus } from './corpus.ts';
import { stressWords } from './focus.ts';
import { forPhrases } from './phrases.ts';
import { targetCount } from './targets.ts';
import { isContent, termIn } from './tokens.ts';
import type { Renumbering } from './update-corpus.ts';

/**
 * A feature is anything that two passages can share: a link target, a term (a stemmed word) or a two-word phrase.
 * They are numbered in that order.
 */
export interface Features {
  readonly firstTerm: number;
  readonly firstPhrase: number;
  /** Their keys, sorted. */
  readonly phrases: Float64Array;
  /** By passage, sorted. Template text and copied text have none, and a property has only its targets. */
  readonly ofPassage: Rows;
  /** One for each of `ofPassage.items`. See `stressWords`. */
  readonly stress: Uint8Array;
  /** By note: its tags, sources and unwritten links, sorted. */
  readonly otherTargets: Rows;
  /** By feature: its document frequency, in notes. */
  readonly noteCounts: Int32Array;
}

type Ranges = Pick<Features, 'firstTerm' | 'firstPhrase' | 'phrases'>;

/** Which notes' rows are made anew, and how they join the others. */
export interface Rewrite {
  readonly notes: readonly number[];
  readonly byNote: Splice;
  /** By note: its first passage in the index before. */
  readonly firstPassagesBefore: Int32Array | undefined;
  readonly renumbering: Renumbering;
}

export function updateFeatures(
  corpus: TokenizedCorpus,
  { phrases, renumbered }: { readonly phrases: Float64Array; readonly renumbered: Int32Array },
  { notes, byNote, firstPassagesBefore, renumbering }: Rewrite,
  before?: Features,
): Features {
  const firstTerm = targetCount(corpus.targets);
  const firstPhrase = firstTerm + corpus.termKeys.length;
  const ranges = { firstTerm, firstPhrase, phrases };
  const fresh = featuresOf(corpus, ranges, notes);
  const freshStress = stressWords(corpus, { ...ranges, ...fresh }, notes);
  if (before) {
    const features = new Int32Array(before.firstPhrase + renumbered.length);
    features.set(renumbering.targets);
    for (let old = before.firstTerm; old < features.length; old++) {
      features[old] =
        old < before.firstPhrase
          ? firstTerm + (renumbering.terms[old - before.firstTerm] ?? 0)
          : firstPhrase + (renumbered[old - before.firstPhrase] ?? 0);
    }
    renumber(before.ofPassage, features);
    renumber(before.otherTargets, features);
  }
  const { starts, column } = byNote
    .within(firstPassagesBefore, fresh.firstPassages)
    .within(before?.ofPassage.starts, fresh.ofPassage.starts);
  const ofPassage = { starts, items: column(before?.ofPassage.items, fresh.ofPassage.items) };
  const ofNote = groupRows(ofPassage, corpus.firstPassages);
  return {
    ...ranges,
    ofPassage,
    stress: column(before?.stress, freshStress),
    noteCounts: countHolders(ofNote, firstPhrase + phrases.length),
    otherTargets: byNote.rows(before?.otherTargets, fresh.otherTargets),
  };
}

/** A term's document frequency in the notes' text. It is 0 for one that occurs only in a name. */
export function notesWithTerm({ firstTerm, firstPhrase, noteCounts }: Features, term: number): number {
  return firstTerm + term < firstPhrase ? (noteCounts[firstTerm + term] ?? 0) : 0;
}

/** -1 for one that only a single note holds. */
export function featureOfPhrase({ phrases, firstPhrase }: Ranges, key: number): number {
  const place = placeOf(phrases, key);
  return place < 0 ? -1 : firstPhrase + place;
}

/** The places in `phrases` of those that a run of passages holds. */
export function phrasesIn({ ofPassage, firstPhrase }: Features, first: number, end: number): number[] {
  return Array.from(rowOf(ofPassage, first, end)).flatMap((feature) =>
    feature >= firstPhrase ? feature - firstPhrase : [],
  );
}

/** The rows of these notes' passages, one note after another. */
function featuresOf(
  corpus: TokenizedCorpus,
  ranges: Ranges,
  notes: readonly number[],
): Pick<Features, 'ofPassage' | 'otherTargets'> & { firstPassages: Int32Array } {
  const { tokens, references, roles } = corpus;
  const [writer, otherTargets] = [new RowWriter(), new RowWriter()];
  const addTarget = (target: number): void => {
    writer.push(target);
    if (target >= corpus.targets.first) otherTargets.push(target);
  };
  const firstPassages = new Int32Array(notes.length + 1);
  const addPhrase = (key: number): void => {
    const phrase = featureOfPhrase(ranges, key);
    if (phrase >= 0) writer.push(phrase);
  };
  for (const [done, note] of notes.entries()) {
    const passages = passagesIn(corpus.firstPassages, note);
    for (const passage of passages) {
      const isOwn = hasOwnWords(corpus, passage);
      if (isOwn || roles[passage] === ROLE.property) forItems(references, passage, addTarget);
      if (isOwn) {
        const [start, end] = [rowStart(tokens, passage), rowStart(tokens, passage + 1)];
        for (let at = start; at < end; at++) {
          const token = tokens.items[at] ?? 0;
          if (isContent(token)) writer.push(ranges.firstTerm + termIn(token));
        }
        forPhrases(tokens.items, addPhrase, start, end);
      }
      writer.addAsSet();
    }
    otherTargets.addAsSet();
    firstPassages[done + 1] = (firstPassages[done] ?? 0) + passages.length;
  }
  return { firstPassages, ofPassage: writer.finish(), otherTargets: otherTargets.finish() };
}
