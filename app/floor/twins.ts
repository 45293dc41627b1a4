import type { Floor } from './prepare.ts';
import { likenessOf } from './text/likeness.ts';
import { rowOf, rowSize } from './rows.ts';
import { formIn } from './text/tokens.ts';

/** Enough for two notes that have one title. */
const NAMESAKE_LIKENESS = 0.3;
const TWIN_LIKENESS = 0.85;
/** With fewer words than this, two notes are alike because both are nearly empty. */
const FEWEST_WORDS = 6;

/** Whether two notes are one note written twice. They ask to be merged, not linked. */
export function areTwins({ notes, substance, vectors, titles }: Floor, a: number, b: number): boolean {
  const [one, other] = [notes[a], notes[b]];
  const { whole } = likenessOf(vectors, a, b);
  const nameOf = (note: number): string => rowOf(titles, note).map(formIn).join();
  if (rowSize(titles, a) > 0 && rowSize(titles, a) === rowSize(titles, b) && nameOf(a) === nameOf(b)) {
    // Two projects may each have a "Plan", but one subfolder has no use for both "Habit" and "habits".
    if (whole >= NAMESAKE_LIKENESS || subfolderOf(one?.path) === subfolderOf(other?.path)) return true;
  }
  if (Math.min(substance[a] ?? 0, substance[b] ?? 0) < FEWEST_WORDS) return false;
  return one?.contentHash === other?.contentHash || whole >= TWIN_LIKENESS;
}

function subfolderOf(path = ''): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
