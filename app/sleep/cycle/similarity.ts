import type { Vector } from '../../contract/model.ts';
import { pairsAmong } from '../../contract/random.ts';
import type { SentenceModel } from '../../contract/sentence-model.ts';
import type { Thought } from '../../contract/thought.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { Asker } from '../ask.ts';
import type { PhaseContext } from './phase.ts';

/** 1 for the same meaning, and about 0 for nothing in common. */
type Similarity = (a: string, b: string) => number;

/** Gives the similarity of any two of `texts`: by embeddings, or by their words where there are none. */
export type Comparer = (
  texts: readonly string[],
  asker: Pick<Asker, 'model' | 'signal'>,
) => Promise<Similarity>;

export function denseCosine(a: Vector, b: Vector): number {
  const dot = (x: Vector, y: Vector): number => x.reduce((sum, value, at) => sum + value * (y[at] ?? 0), 0);
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** Embeds each text once a night: by the sentence model if one is given, and otherwise by the asker's model. */
export function createComparer(vocabulary: Vocabulary, sentenceModel: SentenceModel | null = null): Comparer {
  const vectors = new Map<string, Vector>();
  let hasEmbeddings = true;
  return async (texts, { model, signal }) => {
    const missing = [...new Set(texts)].filter(
      (text) => !vectors.has(text) && (sentenceModel?.canRead(text) ?? true),
    );
    if (hasEmbeddings && missing.length > 0) {
      const embedded = await (sentenceModel ?? model).embed(missing, signal);
      hasEmbeddings = embedded !== null;
      for (const [at, text] of missing.entries()) {
        const vector = embedded?.[at];
        if (vector) vectors.set(text, [...vector]);
      }
    }
    return (a, b) => {
      const [first, second] = [vectors.get(a), vectors.get(b)];
      return first && second ? denseCosine(first, second) : vocabulary.likeness(a, b);
    };
  };
}

/** Embedding a whole folder would take the night's budget, so shared words draw up a short list to measure. */
const NOTES_SHORTLISTED = 3;
const FRAGMENTS_SHORTLISTED = 2;

interface Novelty {
  /** From 0 to 1: how far the thought is from whatever lies nearest to it. */
  readonly distance: number;
  readonly nearest: 'note' | 'fragment';
}

export async function noveltyOf(
  phase: Pick<PhaseContext, 'snapshot' | 'compare' | 'model' | 'signal'>,
  { text, sources }: Pick<Thought, 'text' | 'sources'>,
  earlier: readonly Pick<Thought, 'text'>[],
): Promise<Novelty> {
  const { snippets, vocabulary } = phase.snapshot;
  const closeSnippets = vocabulary.closest(text, snippets, NOTES_SHORTLISTED, ({ quote }) => quote);
  const notes = [...sources, ...closeSnippets].map(({ quote }) => quote);
  const fragments = vocabulary
    .closest(text, earlier, FRAGMENTS_SHORTLISTED, (fragment) => fragment.text)
    .map((fragment) => fragment.text);
  const similarity = await phase.compare([text, ...notes, ...fragments], phase);
  const distanceTo = (others: readonly string[]): number =>
    Math.max(0, 1 - Math.max(0, ...others.map((other) => similarity(text, other))));
  const [toNotes, toFragments] = [distanceTo(notes), distanceTo(fragments)];
  return toFragments < toNotes
    ? { distance: toFragments, nearest: 'fragment' }
    : { distance: toNotes, nearest: 'note' };
}

/** A quote bears on a thought if it is this near in meaning, or shares about one telling word with it. */
const MIN_SIMILARITY = 0.25;
const MIN_LIKENESS = 0.1;

interface Support {
  /** Every quote bears on the thought. One that only names a note's subject fails here. */
  readonly isSupported: boolean;
  /** From 0 to 1: how near the quotes are to each other, and the farther of them to the thought. */
  readonly affinity: number;
}

export async function supportOf(
  phase: Pick<PhaseContext, 'snapshot' | 'compare' | 'model' | 'signal'>,
  { text, sources }: Pick<Thought, 'text' | 'sources'>,
): Promise<Support> {
  const { likeness } = phase.snapshot.vocabulary;
  const quotes = sources.map(({ quote }) => quote);
  const similarity = await phase.compare([text, ...quotes], phase);
  const toThought = Math.min(...quotes.map((quote) => similarity(text, quote)));
  const toEachOther = Math.min(...pairsAmong(quotes).map((pair) => similarity(...pair)));
  return {
    isSupported: quotes.every(
      (quote) => similarity(text, quote) >= MIN_SIMILARITY || likeness(text, quote) >= MIN_LIKENESS,
    ),
    affinity: Math.max(0, (toThought + toEachOther) / 2),
  };
}
