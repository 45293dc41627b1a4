import { z } from 'zod';
import type { Opinion } from '../contract/fragment.ts';
import type { Passage } from '../contract/graph.ts';
import { isInOtherLanguage } from '../text/language-name.ts';
import { findQuote, liftedFrom, quotesHold } from '../text/overlap.ts';
import { clip, sentencesOf } from '../text/prose.ts';
import { wordsOf } from '../text/words.ts';
import { ask, refuseReply, type Answer, type Asker } from './ask.ts';

const EXCERPT_CHARACTERS = 400;
/** Beside the two titles. With fewer, a sentence says only that one is related to the other. */
const MIN_OWN_WORDS = 4;
const MAX_SENTENCE_CHARACTERS = 280;
/** A full stop sooner than this is more likely that of an abbreviation. */
const MIN_SENTENCE_CHARACTERS = 40;

/** One note of a pair, with the stretch of it that the card quotes, which may be empty. */
export interface Side {
  readonly title: string;
  readonly quote: string;
  readonly passages: readonly Passage[];
}

/** The card's quote, and then the opening of the note, which tends to say what it is about. */
function excerptOf({ quote, passages }: Side): string {
  const prose = passages.filter(({ role }) => role === 'prose').map(({ text }) => text);
  const parts = quote === '' ? prose : [quote, ...prose.filter((text) => !text.includes(quote))];
  return clip(parts.join(' / '), EXCERPT_CHARACTERS);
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
    // The limit ends a constrained model's rambling. Only its first sentence is used.
    z.object({ relation: z.string().meta({ maxLength: MAX_SENTENCE_CHARACTERS }), keep: z.boolean() }),
  );
  if (!answer.ok) return answer;
  const { keep } = answer.value;
  const sentence = firstSentence(answer.value.relation);
  const problem = isInOtherLanguage(sentence, Object.values(slots).join(' '))
    ? 'The model did not write in the language of the notes.'
    : faultOf({ sentence, keep }, [first, second], asker.prompts('second-opinion'));
  if (problem !== null) return refuseReply(answer, problem);
  return { ...answer, value: { model: asker.model.name, keep, sentence } };
}

function firstSentence(text: string): string {
  let sentence = '';
  for (const segment of sentencesOf(text.replace(/\s+/g, ' '))) {
    if (sentence.length < MIN_SENTENCE_CHARACTERS) sentence += segment;
  }
  return sentence.trim();
}

function faultOf(
  { sentence, keep }: Omit<Opinion, 'model'>,
  sides: readonly Side[],
  prompt: string,
): string | null {
  const notes = sides.flatMap(({ title, passages }) => [title, ...passages.map(({ text }) => text)]);
  const titleWords = new Set(sides.flatMap(({ title }) => wordsOf(title)));
  // The limit may have fallen just after a space, which has since been trimmed.
  if (sentence.length >= MAX_SENTENCE_CHARACTERS - 1) return 'The model did not answer in one sentence.';
  if (wordsOf(sentence).filter((word) => !titleWords.has(word)).length < MIN_OWN_WORDS) {
    return 'The model named no relation.';
  }
  if (!quotesHold(sentence, notes)) return 'The model quoted words that are not in the notes.';
  // A doubt may borrow the prompt's wording, but a relation taken from its examples is false.
  const borrowsExample = keep && liftedFrom([prompt])(sentence) > 0;
  if (
    borrowsExample ||
    liftedFrom(notes)(sentence) > 0.6 ||
    notes.some((text) => findQuote(sentence, text))
  ) {
    return 'The model copied what it was given.';
  }
  return null;
}
