import { crc32 } from 'node:zlib';
import type { Embeddings, Sentence, SentenceModel } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import { sentencesToRead } from '../../floor/meaning/sentences.ts';
import { EXAMPLES, substanceBy } from '../../floor/meaning/substance.ts';
import { pace } from '../../notes/files/pace.ts';
import type { Reading } from '../../notes/read-folder.ts';
import { quantise } from '../../text/dense-vectors.ts';
import type { Context } from '../context.ts';
import { sentenceModelFor } from './sentence-model.ts';

/** Raise it when other sentences are chosen, or they are measured in another way. */
const RECIPE = 1;
/** Of a longer note only the beginning is read: it is a log or a pasted book, and would hold up all the others. */
const MAX_SENTENCES = 1000;

function keyOf({ id }: SentenceModel): string {
  return `${id} ${RECIPE} ${crc32(JSON.stringify(EXAMPLES))}`;
}

export function embeddingsOf(
  context: Pick<Context, 'home'>,
  { corpus, vectors }: Reading,
): Embeddings | null {
  const model = sentenceModelFor(context, corpus);
  return model && vectors.embeddingsBy(keyOf(model));
}

/**
 * Has the sentence model read the passages that are new to it, the latest notes first, and gives the number of notes
 * that are left when `isTimeUp`. What it has done is kept however it ends. The caller closes the model.
 */
export async function embedFolder(
  model: SentenceModel,
  reading: Reading,
  work: Work,
  isTimeUp: () => boolean = () => false,
): Promise<number> {
  const { corpus, vectors } = reading;
  const writtenMs = (note: number): number => corpus.graph.notes[note]?.writtenMs ?? 0;
  const stale = vectors.staleNotes(keyOf(model)).sort((a, b) => writtenMs(b) - writtenMs(a));
  const readNote = noteReader(model, reading, work.signal);
  const { isDue, rest } = pace(work, 'Reading for echoes');
  const unsaved = new Map<number, Sentence[]>();
  try {
    for (const [done, note] of stale.entries()) {
      if (done === 0 || isDue()) {
        vectors.save(unsaved);
        unsaved.clear();
        await rest(done, stale.length);
      }
      if (isTimeUp()) return stale.length - done;
      unsaved.set(note, await readNote(note));
    }
    return 0;
  } finally {
    vectors.save(unsaved);
  }
}

const measures = new WeakMap<SentenceModel, ReturnType<typeof substanceBy>>();

/** The examples are read once for all the folders that a model reads. */
async function substanceFor(
  model: SentenceModel,
  signal: AbortSignal,
): Promise<ReturnType<typeof substanceBy>> {
  const substanceOf =
    measures.get(model) ??
    substanceBy({
      ideas: await model.embed(EXAMPLES.ideas, signal),
      filler: await model.embed(EXAMPLES.filler, signal),
    });
  measures.set(model, substanceOf);
  return substanceOf;
}

function noteReader(
  model: SentenceModel,
  { corpus, vectors }: Reading,
  signal: AbortSignal,
): (note: number) => Promise<Sentence[]> {
  return async (note) => {
    const known = Map.groupBy(vectors.sentencesOf(note), ({ passage }) => passage);
    const sentences: Sentence[] = [];
    const seen = new Set<string>();
    for (const [at, passage] of corpus.passagesOf(note).entries()) {
      if (seen.size === seen.add(passage.text).size) continue;
      sentences.push(...(known.get(at) ?? []));
      for (const { start, end, text } of known.has(at) ? [] : sentencesToRead(passage)) {
        if (sentences.length >= MAX_SENTENCES || !model.canRead(text)) continue;
        const substanceOf = await substanceFor(model, signal);
        for (const vector of await model.embed([text], signal))
          sentences.push({
            passage: at,
            start,
            end,
            vector: quantise(vector),
            substance: substanceOf(vector),
          });
      }
    }
    return sentences;
  };
}
