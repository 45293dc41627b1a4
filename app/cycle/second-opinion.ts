import { z } from 'zod';
import type { Opinion } from '../contract/fragment.ts';
import type { Passage } from '../contract/graph.ts';
import { type Answer, ask, type Asker, refuse } from './ask.ts';
import { clip } from './clip.ts';
import { quotesHold, wordsOf } from './find-quote.ts';
import { isInOtherLanguage } from './language.ts';
import { liftedFrom } from './overlap.ts';

const EXCERPT_CHARACTERS = 500;
const MIN_WORDS = 3;
const MAX_SENTENCE_CHARACTERS = 320;

/** One note of a pair, with the stretch of it that the card quotes. */
export interface Side {
  readonly title: string;
  readonly quote: string;
  readonly passages: readonly Passage[];
}

/** The card's quote, and then the opening of the note, which tends to say what it is about. */
function excerptOf({ quote, passages }: Side): string {
  const opening = passages.filter(({ role, text }) => role === 'prose' && !text.includes(quote));
  return clip([quote, ...opening.map(({ text }) => text)].join(' / '), EXCERPT_CHARACTERS);
}

export async function secondOpinion(asker: Asker, first: Side, second: Side): Promise<Answer<Opinion>> {
  const slots = {
    firstTitle: clip(first.title, EXCERPT_CHARACTERS),
    first: excerptOf(first),
    secondTitle: clip(second.title, EXCERPT_CHARACTERS),
    second: excerptOf(second),
  };
  const answer = await ask(
    asker,
    { prompt: 'second-opinion', slots, maxTokens: 140, temperature: 0 },
    z.object({ sentence: z.string(), keep: z.boolean() }),
  );
  if (!answer.ok) return answer;
  const sentence = firstSentence(answer.value.sentence);
  const noteTexts = [first, second].flatMap(({ title, passages }) => [
    title,
    ...passages.map(({ text }) => text),
  ]);
  const problem = quotesHold(sentence, noteTexts)
    ? faultOf(sentence, [slots.first, slots.second], asker.prompts('second-opinion'))
    : 'The model quoted words that are not in the notes.';
  if (problem !== null) return refuse(answer, problem);
  return { ...answer, value: { model: asker.model.name, keep: answer.value.keep, sentence } };
}

function firstSentence(text: string): string {
  const [first] = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(
    text.replace(/\s+/g, ' ').trim(),
  );
  return first?.segment.trim() ?? '';
}

function faultOf(sentence: string, excerpts: readonly string[], prompt: string): string | null {
  if (wordsOf(sentence).length < MIN_WORDS || sentence.length > MAX_SENTENCE_CHARACTERS) {
    return 'The model did not answer in one sentence.';
  }
  if (liftedFrom([...excerpts, prompt])(sentence) > 0.6) return 'The model copied what it was given.';
  if (isInOtherLanguage(sentence, excerpts.join(' ')))
    return 'The model did not write in the language of the notes.';
  return null;
}
