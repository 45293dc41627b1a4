import { highest } from '../../contract/random.ts';
import { cosine } from '../../text/tf-idf.ts';
import { areLinked, type Floor } from '../index/floor.ts';
import { vectorOf } from '../index/vectors.ts';
import { areCopies, isFitToShow } from './match.ts';
import type { Query } from './query.ts';
import { search, type Answer } from './search.ts';
import { BAR, QUESTION } from './weights.ts';

/**
 * Up to three passages that answer a question, from different corners of a folder; none where all are weak.
 * `given` are the quotes that have answered it on earlier mornings.
 */
export function answerQuestion(floor: Floor, query: Query, given: readonly string[]): Answer[] {
  const found = search(floor, query, {
    count: BAR.notes + given.length,
    isAllowed: (note) => (floor.eligibility[note] ?? 0) > 0,
    mayQuote: (read, passage) =>
      isFitToShow(floor, passage) &&
      !given.some((quote) => read.passage.text.includes(quote)) &&
      !query.passages.some((asked) => areCopies(asked, read)),
  }).filter(isStrong);
  const least = QUESTION.minShare * Math.max(...found.map(({ merit }) => merit));
  let left = found.filter(({ merit }) => merit >= least);

  const chosen: Answer[] = [];
  const worth = ({ note, merit }: Answer): number =>
    merit * (chosen.some((other) => areSameCorner(floor, note, other.note)) ? QUESTION.sameCorner : 1);
  while (chosen.length < QUESTION.passages) {
    const [best] = highest(left, 1, worth);
    if (!best) break;
    chosen.push(best);
    left = left.filter((other) => other !== best);
  }
  return chosen;
}

function isStrong({ score, merit, isByMeaning }: Answer): boolean {
  if (score >= QUESTION.sureScore) return merit > 0;
  return merit >= QUESTION.minMerit[isByMeaning ? 'byMeaning' : 'byWords'];
}

function areSameCorner(floor: Floor, a: number, b: number): boolean {
  const likeness = cosine(vectorOf(floor.vectors, a), vectorOf(floor.vectors, b));
  return areLinked(floor, a, b) || likeness >= QUESTION.sameCornerCosine;
}
