import type { Vector } from '../../contract/model.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { Asker } from '../ask.ts';

/** 1 for the same meaning, and about 0 for nothing in common. */
export type Similarity = (a: string, b: string) => number;

/** Gives the similarity of any two of `texts`: by embeddings, or by their words where the model has none. */
export type Gauge = (texts: readonly string[], asker: Pick<Asker, 'model' | 'signal'>) => Promise<Similarity>;

export function denseCosine(a: Vector, b: Vector): number {
  const dot = (x: Vector, y: Vector): number => x.reduce((sum, value, at) => sum + value * (y[at] ?? 0), 0);
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** Embeds each text once a night. */
export function createGauge(vocabulary: Vocabulary): Gauge {
  const vectors = new Map<string, Vector>();
  let hasEmbeddings = true;
  return async (texts, { model, signal }) => {
    const missing = [...new Set(texts)].filter((text) => !vectors.has(text));
    if (hasEmbeddings && missing.length > 0) {
      const embedded = await model.embed(missing, signal);
      hasEmbeddings = embedded !== null;
      for (const [at, text] of missing.entries()) vectors.set(text, embedded?.[at] ?? []);
    }
    return hasEmbeddings
      ? (a, b) => denseCosine(vectors.get(a) ?? [], vectors.get(b) ?? [])
      : vocabulary.likeness;
  };
}
