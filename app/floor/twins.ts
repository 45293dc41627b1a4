import type { Floor } from './prepare.ts';
import { likenessOf } from './text/likeness.ts';
import { rowOf } from './rows.ts';
import { formIn } from './text/tokens.ts';

/** Enough for two notes that have one title. */
const NAMESAKE_LIKENESS = 0.3;
const TWIN_LIKENESS = 0.85;
/** With fewer words than this, two notes are alike because both are nearly empty. */
const FEWEST_WORDS = 6;

/** Whether two notes are one note written twice. They ask to be merged, not linked. */
export function areTwins({ notes, substance, vectors, titles }: Floor, a: number, b: number): boolean {
  const [one, other] = [notes[a], notes[b]];
  const isAsAlikeAs = (least: number): boolean => likenessOf(vectors, a, b).whole >= least;
  const [ofA, ofB] = [rowOf(titles, a), rowOf(titles, b)];
  const areNamesakes =
    ofA.length > 0 &&
    ofA.length === ofB.length &&
    ofA.every((token, at) => formIn(token) === formIn(ofB[at] ?? 0));
  // Two projects may each have a "Plan", but one subfolder has no use for both "Habit" and "habits".
  if (areNamesakes && (subfolderOf(one?.path) === subfolderOf(other?.path) || isAsAlikeAs(NAMESAKE_LIKENESS)))
    return true;
  const words = [substance[a] ?? 0, substance[b] ?? 0];
  if (Math.min(...words) < Math.max(FEWEST_WORDS, Math.max(...words) / 2)) return false;
  return one?.contentHash === other?.contentHash || isAsAlikeAs(TWIN_LIKENESS);
}

function subfolderOf(path = ''): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
