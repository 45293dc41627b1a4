import type { Floor } from './prepare.ts';
import { likenessOf } from './text/likeness.ts';

const TWIN_LIKENESS = 0.85;
/** With fewer words than this, two notes are alike because both are nearly empty. */
const FEWEST_WORDS = 6;

/** Whether two notes are one note written twice. They ask to be merged, not linked. */
export function areTwins({ corpus, substance, vectors }: Floor, a: number, b: number): boolean {
  if (Math.min(substance[a] ?? 0, substance[b] ?? 0) < FEWEST_WORDS) return false;
  const { notes } = corpus.graph;
  return notes[a]?.contentHash === notes[b]?.contentHash || likenessOf(vectors, a, b).whole >= TWIN_LIKENESS;
}
