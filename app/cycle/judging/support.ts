import { pairsAmong } from '../../contract/random.ts';
import type { Sleeper } from '../sleeper.ts';
import type { Thought } from '../thought.ts';

/** A quote bears on a thought if it is this near in meaning, or shares about one telling word with it. */
const MIN_SIMILARITY = 0.25;
const MIN_LIKENESS = 0.1;

export interface Support {
  /** Every quote bears on the thought. One that only names a note's subject fails here. */
  readonly isSupported: boolean;
  /** From 0 to 1: how near the quotes are to each other, and the farther of them to the thought. */
  readonly affinity: number;
}

export async function supportOf(
  sleeper: Pick<Sleeper, 'snapshot' | 'gauge' | 'model' | 'signal'>,
  { text, sources }: Pick<Thought, 'text' | 'sources'>,
): Promise<Support> {
  const { likeness } = sleeper.snapshot.vocabulary;
  const quotes = sources.map(({ quote }) => quote);
  const similarity = await sleeper.gauge([text, ...quotes], sleeper);
  const toThought = Math.min(...quotes.map((quote) => similarity(text, quote)));
  const toEachOther = Math.min(...pairsAmong(quotes).map((pair) => similarity(...pair)));
  return {
    isSupported: quotes.every(
      (quote) => similarity(text, quote) >= MIN_SIMILARITY || likeness(text, quote) >= MIN_LIKENESS,
    ),
    affinity: Math.max(0, (toThought + toEachOther) / 2),
  };
}
