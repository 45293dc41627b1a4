import { highest } from '../../contract/random.ts';
import { denseCosine } from '../../text/dense-vectors.ts';
import { NO_PASSAGE } from '../explain/quote.ts';
import { isStatement } from '../index/corpus.ts';
import { lengthOf, type Floor } from '../index/floor.ts';
import { ramp } from '../index/scales.ts';
import type { TokenizedPassage } from '../index/tokens.ts';
import { compare, type Closest, type Match } from './compare.ts';
import { contentTerms, type Query } from './query.ts';
import { BAR, MATCH } from './weights.ts';
import { idfOf, paddingOf } from './word-index.ts';

/** Tells the passages that may be quoted. `passage` is its number in the folder. */
export type PassageTest = (read: TokenizedPassage, passage: number) => boolean;

const NOTHING: TokenizedPassage = { passage: NO_PASSAGE, words: [], tokens: [] };

/** A note's passage that meets the query best. Where they share nothing, that is its first clear one. */
export function matchIn(floor: Floor, query: Query, note: number, mayQuote: PassageTest = () => true): Match {
  const first = floor.firstPassages[note] ?? 0;
  const sentences = Map.groupBy(floor.meaning?.sentencesOf(note) ?? [], ({ passage }) => passage);
  const candidates = floor.read(note).flatMap((read, at) => {
    if (!mayQuote(read, first + at)) return [];
    const pairs = (sentences.get(at) ?? []).flatMap((found) =>
      query.sentences.map((asked): Closest => ({
        asked,
        found,
        cosine: denseCosine(asked.vector, found.vector),
      })),
    );
    return {
      read,
      pairs,
      readability:
        ((floor.clarity[first + at] ?? 0) * ramp(read.words.length, 0, MATCH.fullWords)) **
        MATCH.clarityPower,
    };
  });
  type Candidate = (typeof candidates)[number];
  const closestOf = (pairs: readonly Closest[]): Closest | undefined =>
    highest(pairs, 1, ({ cosine }) => cosine)[0];

  const byWords = highest(
    candidates,
    MATCH.compared,
    ({ read, readability }) =>
      (closeness(floor, read, (term) => query.weights.get(term) ?? 0) + Number.EPSILON) * readability,
  ).map((candidate): [number, Candidate] => {
    const terms = new Set(contentTerms(candidate.read));
    const [at = 0] = highest(query.passages.keys(), 1, (asked) =>
      closeness(floor, query.passages[asked] ?? NOTHING, (term) =>
        terms.has(term) ? idfOf(floor, term) : 0,
      ),
    );
    return [at, candidate];
  });
  const byMeaning = highest(
    candidates.filter(({ pairs }) => pairs.length > 0),
    MATCH.compared,
    ({ pairs }) => closestOf(pairs)?.cosine ?? 0,
  ).map((candidate): [number, Candidate] => [closestOf(candidate.pairs)?.asked.passage ?? 0, candidate]);

  const matches = [...byWords, ...byMeaning].map(([at, { read, pairs, readability }]) => {
    const closest = closestOf(pairs.filter(({ asked }) => asked.passage === at));
    return { match: compare(floor, query.passages[at] ?? NOTHING, read, closest), readability };
  });
  const [best] = highest(matches, 1, ({ match, readability }) => match.strength * readability);
  return best?.match ?? compare(floor, NOTHING, NOTHING);
}

/** The cosine of a passage with a vector, which is given by its weights, up to that vector's length. */
function closeness(floor: Floor, read: TokenizedPassage, weightOf: (term: number) => number): number {
  let [product, squares] = [0, paddingOf(floor) ** 2];
  for (const term of new Set(contentTerms(read))) {
    const idf = idfOf(floor, term);
    product += weightOf(term) * idf;
    squares += idf ** 2;
  }
  return product / Math.sqrt(squares);
}

/** Whether a passage holds a thought of its own, and so may go on a morning. */
export function isFitToShow(floor: Floor, passage: number): boolean {
  return isStatement(floor, passage) && lengthOf(floor, passage) >= BAR.minWords;
}

/** Whether one passage only repeats the other. */
export function areCopies(a: TokenizedPassage, b: TokenizedPassage): boolean {
  const [ofA, ofB] = [new Set(contentTerms(a)), new Set(contentTerms(b))];
  return ofA.intersection(ofB).size >= MATCH.copyShare * Math.max(ofA.size, ofB.size);
}
