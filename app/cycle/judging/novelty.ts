import type { Sleeper } from '../sleeper.ts';
import type { Thought } from '../thought.ts';

/** Embedding a whole folder would take the night's budget, so shared words draw up a short list to measure. */
const NOTES_SHORTLISTED = 3;
const FRAGMENTS_SHORTLISTED = 2;

export interface Novelty {
  /** From 0 to 1: how far the thought is from whatever lies nearest to it. */
  readonly distance: number;
  readonly nearest: 'note' | 'fragment';
}

export async function noveltyOf(
  sleeper: Pick<Sleeper, 'snapshot' | 'gauge' | 'model' | 'signal'>,
  { text, sources }: Pick<Thought, 'text' | 'sources'>,
  earlier: readonly Pick<Thought, 'text'>[],
): Promise<Novelty> {
  const { scraps, vocabulary } = sleeper.snapshot;
  const closeScraps = vocabulary.closest(text, scraps, NOTES_SHORTLISTED, ({ quote }) => quote);
  const notes = [...sources, ...closeScraps].map(({ quote }) => quote);
  const fragments = vocabulary
    .closest(text, earlier, FRAGMENTS_SHORTLISTED, (fragment) => fragment.text)
    .map((fragment) => fragment.text);
  const similarity = await sleeper.gauge([text, ...notes, ...fragments], sleeper);
  const distanceTo = (others: readonly string[]): number =>
    Math.max(0, 1 - Math.max(0, ...others.map((other) => similarity(text, other))));
  const [toNotes, toFragments] = [distanceTo(notes), distanceTo(fragments)];
  return toFragments < toNotes
    ? { distance: toFragments, nearest: 'fragment' }
    : { distance: toNotes, nearest: 'note' };
}
