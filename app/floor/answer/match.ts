import { highest } from '../../contract/random.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from '../explain/quote.ts';
import { hasOwnWords } from '../index/corpus.ts';
import { notesWithTerm } from '../index/features.ts';
import type { Floor } from '../index/floor.ts';
import { isContent, isOwnWord, termIn, type TokenizedPassage } from '../index/tokens.ts';
import { contentTerms, type Query } from './query.ts';
import { BAR, MATCH } from './weights.ts';
import { wordIndexOf } from './word-index.ts';

/** Where a note meets a query. */
export interface Match {
  /** The part of the query that is answered. */
  readonly asked: Excerpt;
  readonly found: Excerpt;
  /** From 0 to 1: how much the two say alike. It is comparable between queries and folders. */
  readonly strength: number;
  /** The words that both have, as `found` spells them, the heaviest first. */
  readonly words: readonly string[];
}

/** Tells the passages that may be quoted. `passage` is its number in the folder. */
export type PassageTest = (read: TokenizedPassage, passage: number) => boolean;

const NOTHING: TokenizedPassage = { passage: NO_PASSAGE, words: [], tokens: [] };

/** A note's passage that meets the query best. Where they share nothing, that is its first clear one. */
export function matchIn(floor: Floor, query: Query, note: number, mayQuote: PassageTest = () => true): Match {
  const { idf, padding } = wordIndexOf(floor);
  const closeness = (read: TokenizedPassage, weightOf: (term: number) => number): number => {
    const terms = [...new Set(contentTerms(read))];
    return sum(terms.map((term) => weightOf(term) * idf(term))) / lengthOf(terms.map(idf), padding);
  };
  const candidates = floor
    .read(note)
    .map((read, at) => ({ read, passage: (floor.firstPassages[note] ?? 0) + at }))
    .filter(({ read, passage }) => mayQuote(read, passage));
  const [{ read: found } = { read: NOTHING }] = highest(
    candidates,
    1,
    ({ read, passage }) =>
      (closeness(read, (term) => query.weights.get(term) ?? 0) + Number.EPSILON) *
      (floor.clarity[passage] ?? 0) ** MATCH.clarityPower,
  );
  const itsTerms = new Set(contentTerms(found));
  const [asked = NOTHING] = highest(query.passages, 1, (read) =>
    closeness(read, (term) => (itsTerms.has(term) ? idf(term) : 0)),
  );
  return compare(floor, asked, found);
}

/** Whether a passage is a thought in its note's own words, and so fit for a morning. */
export function isFitToShow(floor: Floor, passage: number): boolean {
  return hasOwnWords(floor, passage) && (floor.clarity[passage] ?? 0) >= BAR.minClarity;
}

/** Whether one passage only repeats the other. */
export function areCopies(a: TokenizedPassage, b: TokenizedPassage): boolean {
  const [ofA, ofB] = [new Set(contentTerms(a)), new Set(contentTerms(b))];
  return ofA.intersection(ofB).size >= MATCH.copyShare * Math.max(ofA.size, ofB.size);
}

const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

function lengthOf(weights: readonly number[], padding: number): number {
  return Math.sqrt(sum(weights.map((weight) => weight ** 2)) + padding ** 2);
}

/** From 0 to 1: what sharing a word says. The floor has no weight for one that only one note holds. */
function weigh({ features, featureWeights, lexicon }: Floor, term: number): number {
  const isInOneNote = notesWithTerm(features, term) < 2;
  const weight = isInOneNote ? MATCH.loneWord : (featureWeights[features.firstTerm + term] ?? 0);
  return weight * (lexicon.isEveryday(term) ? MATCH.everyday : 1);
}

/** Only the words that both quotes show count, since those are all that the reader can judge by. */
function compare(floor: Floor, asked: TokenizedPassage, found: TokenizedPassage): Match {
  const inPassages = new Set(contentTerms(asked)).intersection(new Set(contentTerms(found)));
  const [one, other] = [quoteFrom(floor, asked, inPassages), quoteFrom(floor, found, inPassages)];
  const shared = one.terms.intersection(other.terms);
  // What both only link to is in that note's backlinks already.
  const [ownInOne, ownInOther] = [asked, found].map(
    ({ tokens }) => new Set(tokens.filter(isOwnWord).map(termIn)),
  );
  const telling = [...shared].filter((term) => ownInOne?.has(term) || ownInOther?.has(term));
  const heaviestFirst = highest(telling, Infinity, (term) => weigh(floor, term));
  const inCommon = sum(
    heaviestFirst.map((term, at) => weigh(floor, term) * (at === 0 ? MATCH.heaviestWord : 1)),
  );
  const length = ({ terms }: Quoted): number => (terms.size + MATCH.paddingWords) ** MATCH.lengthPower;
  const marked = ({ excerpt, words }: Quoted): Excerpt => ({
    ...excerpt,
    marks: words.filter(({ term }) => shared.has(term)),
  });
  return {
    asked: marked(one),
    found: marked(other),
    strength: inCommon / (length(one) * length(other)),
    words: heaviestFirst.flatMap((term) => {
      const word = other.words.find((each) => each.term === term);
      return word ? found.passage.text.slice(word.start, word.end) : [];
    }),
  };
}

/** As much of a passage as fits on a card, with the content words in that part. */
interface Quoted {
  readonly excerpt: Omit<Excerpt, 'marks'>;
  readonly words: readonly { readonly start: number; readonly end: number; readonly term: number }[];
  readonly terms: ReadonlySet<number>;
}

function quoteFrom(floor: Floor, read: TokenizedPassage, wanted: ReadonlySet<number>): Quoted {
  const content = read.words.flatMap(({ start, end }, at) => {
    const token = read.tokens[at] ?? 0;
    return isContent(token) ? { start, end, term: termIn(token), weight: weigh(floor, termIn(token)) } : [];
  });
  const marks = content.filter(({ term }) => wanted.has(term));
  const span = spanAround(read.passage.text, marks, 'card');
  const words = content.filter(({ start, end }) => start >= span.start && end <= span.end);
  return {
    excerpt: { passage: read.passage, ...span },
    words,
    terms: new Set(words.map(({ term }) => term)),
  };
}
