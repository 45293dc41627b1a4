import {
  buildRows,
  forShared,
  increase,
  invert,
  rowCount,
  rowOf,
  rowSize,
  rowStart,
  sortedSet,
  type Rows,
} from '../rows.ts';
import type { Scored, Tally } from '../tally.ts';
import { hasOwnWords, passagesIn, type Scan } from './scan.ts';
import { isContent, termIn } from './tokens.ts';

/** Terms in more notes than this hardly move a likeness, and following them would make a large folder slow. */
const MOST_HOLDERS = 400;
/** Below this, two notes share only what every note has. */
const LEAST_LIKENESS = 0.02;

/** Each note as a TF-IDF vector of length 1, as a "related notes" pane would see it. */
export interface Vectors {
  /** By note, sorted. */
  readonly terms: Rows;
  /** Beside `terms.items`. Negative where the term occurs only where it is no evidence: as a small word, in the title, a property or copied text. */
  readonly weights: Float32Array;
  /** By term. */
  readonly holders: Rows;
  /** Beside `holders.items`. */
  readonly holderWeights: Float32Array;
}

export function findVectors(scan: Scan): Vectors {
  const notes = scan.notes.length;
  const forTerms = (note: number, visit: (term: number, isOwn: boolean) => void): void => {
    const visitToken = (token: number, isOwn: boolean): void => {
      if (isContent(token)) visit(termIn(token), isOwn);
      else if (!scan.lexicon.isNoise(termIn(token))) visit(termIn(token), false);
    };
    for (const token of rowOf(scan.titles, note)) visitToken(token, false);
    for (const passage of passagesIn(scan.firstPassages, note)) {
      const isOwn = hasOwnWords(scan, passage);
      for (const token of rowOf(scan.tokens, passage)) visitToken(token, isOwn);
    }
  };
  const spread = new Int32Array(scan.lexicon.termCount());
  const terms = buildRows(notes, (note) => {
    const found: number[] = [];
    forTerms(note, (term) => found.push(term));
    const distinct = sortedSet(found);
    for (const term of distinct) increase(spread, term);
    return distinct;
  });

  const weights = new Float32Array(terms.items.length);
  const counts = new Int32Array(spread.length);
  const ownIn = new Int32Array(spread.length).fill(-1);
  for (let note = 0; note < notes; note++) {
    forTerms(note, (term, isOwn) => {
      increase(counts, term);
      if (isOwn) ownIn[term] = note;
    });
    const raw = Array.from(rowOf(terms, note), (term) => {
      const weight = (1 + Math.log(counts[term] ?? 1)) * Math.log((notes + 1) / (spread[term] ?? 1));
      counts[term] = 0;
      return ownIn[term] === note ? weight : -weight;
    });
    const length = Math.sqrt(raw.reduce((sum, weight) => sum + weight ** 2, 0));
    weights.set(
      raw.map((weight) => weight / length),
      rowStart(terms, note),
    );
  }

  const kept = spread.reduce((sum, count) => sum + (count > MOST_HOLDERS ? 0 : count), 0);
  const holderWeights = new Float32Array(kept);
  const holders = invert(terms, spread.length, {
    widest: MOST_HOLDERS,
    onMove: (from, to) => (holderWeights[to] = Math.abs(weights[from] ?? 0)),
  });
  return { terms, weights, holders, holderWeights };
}

/** How many notes hold a term anywhere, titles included. One that is too common to be followed is taken to be in all. */
export function holdersIn({ terms, holders }: Vectors, term: number): number {
  return rowSize(holders, term) || rowCount(terms);
}

export interface Likeness {
  /** The cosine of two notes. */
  readonly whole: number;
  /** The part of it that no copied text explains. */
  readonly own: number;
}

export function likenessOf({ terms, weights }: Vectors, a: number, b: number): Likeness {
  let whole = 0;
  let own = 0;
  forShared(rowOf(terms, a), rowOf(terms, b), (_, inA, inB) => {
    const ofA = weights[rowStart(terms, a) + inA] ?? 0;
    const ofB = weights[rowStart(terms, b) + inB] ?? 0;
    whole += Math.abs(ofA * ofB);
    if (ofA > 0 && ofB > 0) own += ofA * ofB;
  });
  return { whole, own };
}

/** The notes most like `note` among those that `isOpen` allows. */
export function closestTo(
  vectors: Vectors,
  tally: Tally,
  note: number,
  count: number,
  isOpen: (other: number) => boolean,
): Scored[] {
  const { terms, weights, holders, holderWeights } = vectors;
  for (let at = rowStart(terms, note); at < rowStart(terms, note + 1); at++) {
    const term = terms.items[at] ?? 0;

    const weight = Math.abs(weights[at] ?? 0);
    for (let held = rowStart(holders, term), end = rowStart(holders, term + 1); held < end; held++) {
      tally.add(holders.items[held] ?? 0, weight * (holderWeights[held] ?? 0));
    }
  }
  const best = tally.takeBest(count, (other) => (other !== note && isOpen(other) ? 1 : 0));
  return best.filter(({ amount }) => amount >= LEAST_LIKENESS);
}
