import memoize from 'memoize';
import { Numbering } from '../../text/numbering.ts';
import { increase, rowSize, rowStart, type Rows } from '../../text/sparse-rows.ts';
import { FEATURES, RARITY } from '../weights.ts';
import { hasOwnWords, isEveryday, noteCountOf, type TokenizedCorpus } from './corpus.ts';
import { notesWithTerm, type Features } from './features.ts';
import type { GraphStats } from './graph.ts';
import { firstTermOf, secondTermOf } from './phrases.ts';
import { rarity, toward } from './scales.ts';
import { kindOfTarget, type Targets } from './targets.ts';
import { isContent, termIn } from './tokens.ts';

/** By feature: what it counts toward a bridge. A topical word that only two notes hold counts 1. */
export function weighFeatures(
  corpus: TokenizedCorpus,
  features: Features,
  { conductance, passThrough }: GraphStats,
  namers: Rows,
): Float32Array {
  const notes = noteCountOf(corpus);
  const topicality = topicalityOf(corpus);
  const commonness = commonnessOf(corpus, features, namers);
  const asLabel = labelWords(corpus, features, passThrough);
  const byRarity = memoize((noteCount: number) => rarity(noteCount, notes) ** RARITY.wordPower);

  function weighTarget(target: number): number {
    const terms = termsOfName(corpus, target);
    const isPlain = terms.length > 0 && terms.every((term) => isEveryday(corpus, term));
    return (
      FEATURES.byTarget[kindOfTarget(corpus.targets, target)] *
      (isPlain ? FEATURES.everyday : 1) *
      (conductance[target] ?? 0) *
      (2 / commonness(target, terms)) ** FEATURES.usersPower
    );
  }

  function weighTerm(term: number, noteCount: number): number {
    const weight = topicality(term) ** FEATURES.topicalityPower * byRarity(noteCount);
    return (isEveryday(corpus, term) ? FEATURES.everyday : 1) * (asLabel.get(term) ?? 1) * weight;
  }

  /** Negative for a phrase that the folder uses often, so that its two words do not count as two matches. */
  function weighPhrase(key: number, noteCount: number): number {
    const first = firstTermOf(key);
    const second = secondTermOf(key);
    // "Cognitive load" is a term, as one of its words seldom stands without the other. "Current format" is chance.
    const cohesion = Math.sqrt(
      noteCount / Math.min(notesWithTerm(features, first), notesWithTerm(features, second)),
    );
    const everyday = isEveryday(corpus, first) && isEveryday(corpus, second) ? FEATURES.everyday : 1;
    return FEATURES.phrase * everyday * cohesion * (1 - Math.log2(noteCount / 2));
  }

  const { noteCounts, firstTerm, firstPhrase, phrases } = features;
  const weights = new Float32Array(noteCounts.length);
  const mostNotes = Math.max(FEATURES.fewNotes, notes * FEATURES.maxShare);
  for (let feature = 0; feature < weights.length; feature++) {
    const noteCount = noteCounts[feature] ?? 0;
    if (noteCount < 2 || noteCount > mostNotes) continue;
    if (feature >= firstPhrase)
      weights[feature] = weighPhrase(phrases[feature - firstPhrase] ?? 0, noteCount);
    else
      weights[feature] =
        feature >= firstTerm ? weighTerm(feature - firstTerm, noteCount) : weighTarget(feature);
  }
  return weights;
}

/** The content terms of a target's name. A source has none. */
function termsOfName({ titles, targets }: TokenizedCorpus, target: number): number[] {
  const rows = target < targets.first ? titles : targets.names;
  const row = target < targets.first ? target : target - targets.first;
  const terms = [];
  for (let at = rowStart(rows, row); at < rowStart(rows, row + 1); at++) {
    const token = rows.items[at] ?? 0;
    if (isContent(token)) terms.push(termIn(token));
  }
  return terms;
}

/** By term: a multiplier for words that mostly occur in links to a label or a date, and say as little as those. */
function labelWords(
  corpus: TokenizedCorpus,
  features: Features,
  passThrough: Float32Array,
): Map<number, number> {
  const shares = new Map<number, number>();
  passThrough.forEach((passes, target) => {
    if (passes === 1) return;
    for (const term of termsOfName(corpus, target)) {
      if (2 * (features.noteCounts[target] ?? 0) >= notesWithTerm(features, term)) shares.set(term, passes);
    }
  });
  return shares;
}

/**
 * By term, from 0 to 1: burstiness. A topic word such as "reinforce" recurs in the notes that use it. A word such
 * as "intended" does not, however rare it is.
 */
function topicalityOf(corpus: TokenizedCorpus): (term: number) => number {
  const { titles, tokens, firstPassages } = corpus;
  const terms = corpus.termKeys.length;
  // Three entries a term, side by side for the processor's cache: the notes that hold it, those that repeat it, and
  // twice the number of the last that held it, from 1, plus one if that repeated it.
  const tallies = new Int32Array(3 * terms);
  for (let note = 0, passage = 0; note < noteCountOf(corpus); note++) {
    tally(tallies, titles, note, note + 1);
    for (; passage < (firstPassages[note + 1] ?? 0); passage++)
      if (hasOwnWords(corpus, passage)) tally(tallies, tokens, passage, note + 1);
  }
  let [held, repeated] = [0, 0];
  for (let term = 0; term < terms; term++) {
    held += tallies[3 * term] ?? 0;
    repeated += tallies[3 * term + 1] ?? 0;
  }
  const topicalRate = (FEATURES.topicalTimes * repeated) / Math.max(1, held);
  return (term) =>
    Math.min(
      1,
      ((tallies[3 * term + 1] ?? 0) + FEATURES.topicalSmoothing) /
        ((tallies[3 * term] ?? 0) * topicalRate + FEATURES.topicalSmoothing),
    );
}

function tally(tallies: Int32Array, rows: Rows, row: number, holder: number): void {
  for (let at = rowStart(rows, row), end = rowStart(rows, row + 1); at < end; at++) {
    const token = rows.items[at] ?? 0;
    if (!isContent(token)) continue;
    const first = 3 * termIn(token);
    const last = tallies[first + 2] ?? 0;
    if (last > 2 * holder) continue;
    const repeat = Number(last === 2 * holder);
    tallies[first + repeat] = (tallies[first + repeat] ?? 0) + 1;
    tallies[first + 2] = 2 * holder + repeat;
  }
}

/**
 * How many notes use a target, raised where its name or its site is more common than that. `[[time]]` is as common
 * as the word, however few notes put brackets round it, and github.com as its pages.
 */
function commonnessOf(
  corpus: TokenizedCorpus,
  features: Features,
  namers: Rows,
): (target: number, terms: readonly number[]) => number {
  const { targets } = corpus;
  const pagesOf = countPages(targets);
  return (target, terms) => {
    const kind = kindOfTarget(targets, target);
    const noteCount = features.noteCounts[target] ?? 0;
    if (kind === 'source') {
      const site = targets.sites[target - targets.first] ?? 0;
      const isFrontPage = site === targets.keys[target - targets.first];
      return toward(noteCount, pagesOf(site), isFrontPage ? 1 : FEATURES.siteShare);
    }
    const named = Math.max(noteCount, kind === 'note' ? rowSize(namers, target) : 0);
    const ofRarest = terms.reduce(
      (least, term) => Math.min(least, notesWithTerm(features, term)),
      targets.first,
    );
    return toward(named, ofRarest, terms.length > 1 ? FEATURES.nameWordShare : 1);
  };
}

function countPages({ sites }: Targets): (site: number) => number {
  const numbering = new Numbering();
  const counts = new Int32Array(sites.length);
  for (let at = 0; at < sites.length; at++) increase(counts, numbering.add(sites[at] ?? 0));
  return (site) => counts[numbering.find(site)] ?? 0;
}
