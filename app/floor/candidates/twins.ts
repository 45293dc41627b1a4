import { rowOf } from '../../text/sparse-rows.ts';
import { cosine } from '../../text/tf-idf.ts';
import type { Floor } from '../index/floor.ts';
import { subfolderOf } from '../index/graph.ts';
import { formIn } from '../index/tokens.ts';
import { vectorOf } from '../index/vectors.ts';
import { TWINS } from '../weights.ts';

/** Whether two notes are one note written twice. They ask to be merged, not linked. */
export function areTwins({ notes, contentWords, vectors, titles }: Floor, a: number, b: number): boolean {
  const [one, other] = [notes[a], notes[b]];
  const isAsAlikeAs = (least: number): boolean => cosine(vectorOf(vectors, a), vectorOf(vectors, b)) >= least;
  const [ofA, ofB] = [rowOf(titles, a), rowOf(titles, b)];
  const areNamesakes =
    ofA.length > 0 &&
    ofA.length === ofB.length &&
    ofA.every((token, at) => formIn(token) === formIn(ofB[at] ?? 0));
  // Two projects may each have a "Plan", but one subfolder has no use for both "Habit" and "habits".
  if (
    areNamesakes &&
    (subfolderOf(one?.path) === subfolderOf(other?.path) || isAsAlikeAs(TWINS.minNamesakeCosine))
  )
    return true;
  const words = [contentWords[a] ?? 0, contentWords[b] ?? 0];
  if (Math.min(...words) < Math.max(TWINS.minWords, Math.max(...words) / 2)) return false;
  return one?.contentHash === other?.contentHash || isAsAlikeAs(TWINS.minCosine);
}
