import { increase, rowOf, rowSize, type Rows } from '../../text/sparse-rows.ts';
import { FEATURES, RARITY } from '../weights.ts';
import { hasOwnWords, passagesIn, tokensOfName, type TokenizedCorpus } from './corpus.ts';
import { notesWithTerm, type Features } from './features.ts';
import type { GraphStats } from './graph.ts';
import { rarity, toward } from './scales.ts';
import { isContent, termIn, termsOfPhrase } from './tokens.ts';

/** By feature: what it counts toward a bridge. A topical word that only two notes hold counts 1. */
export function weighFeatures(
  corpus: TokenizedCorpus,
  features: Features,
  { conductance, passThrough }: GraphStats,
  namers: Rows,
): Float32Array {
  const notes = corpus.notes.length;
  const topicality = topicalityOf(corpus);
  const commonness = commonnessOf(corpus, features, namers);
  const everyday = (terms: readonly number[]): number =>
    terms.length > 0 && terms.every(corpus.lexicon.isEveryday) ? FEATURES.everyday : 1;
  const asLabel = labelWords(features, passThrough, commonness);

  function weighTarget(target: number): number {
    const { effectiveCount, terms } = commonness(target);
    const weight = FEATURES.byTarget[corpus.targets.kindOf(target)];
    return (
      weight * everyday(terms) * (conductance[target] ?? 0) * (2 / effectiveCount) ** FEATURES.usersPower
    );
  }

  function weighTerm(term: number, noteCount: number): number {
    const weight =
      (topicality[term] ?? 0) ** FEATURES.topicalityPower * rarity(noteCount, notes) ** RARITY.wordPower;
    return everyday([term]) * (asLabel.get(term) ?? 1) * weight;
  }

  /** Negative for a phrase that the folder uses often, so that its two words do not count as two matches. */
  function weighPhrase(phrase: number, noteCount: number): number {
    const terms = termsOfPhrase(features.phrases.keyOf(phrase));
    // "Cognitive load" is a term, as one of its words seldom stands without the other. "Current format" is chance.
    const cohesion = Math.sqrt(noteCount / Math.min(...terms.map((term) => notesWithTerm(features, term))));
    return FEATURES.phrase * everyday(terms) * cohesion * (1 - Math.log2(noteCount / 2));
  }

  return new Float32Array(features.noteCounts.length).map((_, feature) => {
    const noteCount = features.noteCounts[feature] ?? 0;
    if (noteCount < 2 || noteCount > Math.max(FEATURES.fewNotes, notes * FEATURES.maxShare)) return 0;
    if (feature >= features.firstPhrase) return weighPhrase(feature - features.firstPhrase, noteCount);
    return feature >= features.firstTerm
      ? weighTerm(feature - features.firstTerm, noteCount)
      : weighTarget(feature);
  });
}

/** By term: a multiplier for words that mostly occur in links to a label or a date, and say as little as those. */
function labelWords(
  features: Features,
  passThrough: Float32Array,
  commonness: (target: number) => Commonness,
): Map<number, number> {
  const shares = new Map<number, number>();
  for (const [target, passes] of passThrough.entries()) {
    for (const term of passes < 1 ? commonness(target).terms : []) {
      if (2 * (features.noteCounts[target] ?? 0) >= notesWithTerm(features, term)) shares.set(term, passes);
    }
  }
  return shares;
}

/**
 * By term, from 0 to 1: burstiness. A topic word such as "reinforce" recurs in the notes that use it. A word such
 * as "intended" does not, however rare it is.
 */
function topicalityOf(corpus: TokenizedCorpus): Float32Array {
  const byTerm = (): Int32Array => new Int32Array(corpus.lexicon.termCount());
  const [holders, repeaters] = [byTerm(), byTerm()];
  const [lastHolder, lastRepeater] = [byTerm().fill(-1), byTerm().fill(-1)];
  for (let note = 0; note < corpus.notes.length; note++) {
    const passages = passagesIn(corpus.firstPassages, note).filter((passage) => hasOwnWords(corpus, passage));
    for (const tokens of [rowOf(corpus.titles, note), ...passages.map((at) => rowOf(corpus.tokens, at))]) {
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
  const topicalRate = (FEATURES.topicalTimes * sum(repeaters)) / Math.max(1, sum(holders));
  return Float32Array.from(holders, (count, term) =>
    Math.min(
      1,
      ((repeaters[term] ?? 0) + FEATURES.topicalSmoothing) /
        (count * topicalRate + FEATURES.topicalSmoothing),
    ),
  );
}

export interface Commonness {
  /** How many notes use the target, raised where its name or its site is more common than that. */
  readonly effectiveCount: number;
  /** The content terms of its name. A source has none. */
  readonly terms: readonly number[];
}

/** `[[time]]` is as common as the word, however few notes put brackets round it, and github.com as its pages. */
export function commonnessOf(
  corpus: TokenizedCorpus,
  features: Features,
  namers: Rows,
): (target: number) => Commonness {
  const { notes, targets, titles, lexicon } = corpus;
  const pagesBySite = countPages(corpus);
  return (target) => {
    const [kind, name] = [targets.kindOf(target), targets.nameOf(target) ?? ''];
    const noteCount = features.noteCounts[target] ?? 0;
    if (kind === 'source') {
      const site = siteOf(name);
      return {
        effectiveCount: toward(noteCount, pagesBySite.get(site) ?? 0, site === name ? 1 : FEATURES.siteShare),
        terms: [],
      };
    }
    const tokens = kind === 'note' ? [...rowOf(titles, target)] : tokensOfName(lexicon, name);
    const terms = tokens.filter(isContent).map(termIn);
    const named = Math.max(noteCount, kind === 'note' ? rowSize(namers, target) : 0);
    const ofRarest = terms.reduce(
      (least, term) => Math.min(least, notesWithTerm(features, term)),
      notes.length,
    );
    return { effectiveCount: toward(named, ofRarest, terms.length > 1 ? FEATURES.nameWordShare : 1), terms };
  };
}

function siteOf(address: string): string {
  return address.split(/[/?]/, 1)[0] ?? '';
}

function countPages({ notes, targets }: TokenizedCorpus): Map<string, number> {
  const counts = new Map<string, number>();
  for (let target = notes.length; target < targets.size(); target++) {
    if (targets.kindOf(target) !== 'source') continue;
    const site = siteOf(targets.nameOf(target) ?? '');
    counts.set(site, (counts.get(site) ?? 0) + 1);
  }
  return counts;
}
