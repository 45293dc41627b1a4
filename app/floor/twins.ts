import type { Floor } from './prepare.ts';
import { likenessOf } from './text/likeness.ts';
import { rowOf } from './rows.ts';
import { termIn } from './text/tokens.ts';

/** Enough for two notes with one title, such as "Habit" and "habits". */
const NAMESAKE_LIKENESS = 0.3;
const TWIN_LIKENESS = 0.85;
/** With fewer words than this, two notes are alike because both are nearly empty. */
const FEWEST_WORDS = 6;

/** Whether two notes are one note written twice. They ask to be merged, not linked. */
export function areTwins({ corpus, substance, vectors, titles }: Floor, a: number, b: number): boolean {
  const { whole } = likenessOf(vectors, a, b);
  const titleOf = (note: number): string => rowOf(titles, note).map(termIn).join();
  if (whole >= NAMESAKE_LIKENESS && titleOf(a) === titleOf(b)) return true;
  if (Math.min(substance[a] ?? 0, substance[b] ?? 0) < FEWEST_WORDS) return false;
  const { notes } = corpus.graph;
  return notes[a]?.contentHash === notes[b]?.contentHash || whole >= TWIN_LIKENESS;
}
