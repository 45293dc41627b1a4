import type { Passage } from '../../contract/graph.ts';
import { ModelError } from '../../contract/model.ts';
import type { SentenceModel } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import type { AskedSentence, Asking } from '../../floor/answer/query.ts';
import { sentencesToRead } from '../../floor/meaning/sentences.ts';
import { setFaults } from '../../journal/upkeep/status.ts';
import { splitWords } from '../../text/words.ts';
import type { Context } from '../context.ts';
import { sentenceModelFor } from '../model/sentence-model.ts';
import type { OpenFolder } from '../read/open-folder.ts';

/** Somebody is waiting, so the model reads only so many sentences of one asking, and of all. The rest go by words. */
const MOST_SENTENCES = { each: 24, all: 120 };
/** A word alone is looked up, and a few are a question, however short. */
const FEWEST_TYPED_WORDS = 2;

/** Adds the vectors of their sentences, if the model has read some of the folder. It never reads the folder for this. */
export async function withSentences(
  context: Context,
  folder: OpenFolder,
  askings: readonly Asking[],
  work: Work,
): Promise<readonly Asking[]> {
  const model = folder.embeddings() && sentenceModelFor(context, folder.corpus);
  if (!model) return askings;
  const read: Asking[] = [];
  let left = MOST_SENTENCES.all;
  try {
    for (const [done, asking] of askings.entries()) {
      work.report({ label: 'Reading for answers', done, total: askings.length });
      const sentences = await embed(model, asking, Math.min(left, MOST_SENTENCES.each), work.signal);
      left -= sentences.length;
      read.push({ ...asking, sentences });
    }
    setFaults(context.journal, 'answers', [], context.now());
    return read;
  } catch (error) {
    // A model that does not run must not keep a morning shut.
    if (!(error instanceof ModelError)) throw error;
    setFaults(
      context.journal,
      'answers',
      [`Answers go by words alone for now. ${error.message}`],
      context.now(),
    );
    return askings;
  } finally {
    await model.close();
  }
}

async function embed(
  model: SentenceModel,
  asking: Asking,
  most: number,
  signal: AbortSignal,
): Promise<AskedSentence[]> {
  const sentences = asking.passages
    .flatMap((read, passage) => sentencesOf(read, asking).map((sentence) => ({ ...sentence, passage })))
    .filter(({ text }) => model.canRead(text))
    .slice(0, most);
  if (sentences.length === 0) return [];
  const vectors = await model.embed(
    sentences.map(({ text }) => text),
    signal,
  );
  return sentences.map(({ text: _, ...place }, at) => ({ ...place, vector: vectors[at] ?? [] }));
}

function sentencesOf(passage: Passage, { note, passages }: Asking): ReturnType<typeof sentencesToRead> {
  const spans = sentencesToRead(passage);
  const isTyped = note === undefined && passages.length === 1;
  return spans.length === 0 && isTyped && splitWords(passage.text).length >= FEWEST_TYPED_WORDS
    ? [{ start: 0, end: passage.text.length, text: passage.text }]
    : spans;
}
