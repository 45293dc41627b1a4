import { z } from 'zod';
import type { Mood } from '../contract/sleep.ts';
import { type Answer, ask, type Asker } from './ask.ts';
import { type Feeling, FEELINGS, moodOfFeeling } from './feelings.ts';

const MAX_CALLS = 16;
/** A small model loses track of more. */
const MAX_PASSAGES_A_CALL = 6;
/** One call for each this many tokens of the daily budget keeps light sleep to about a sixth of it. */
const BUDGET_TOKENS_A_CALL = 4000;

const INTENSITIES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

export interface Felt<Passage> extends Mood {
  readonly passage: Passage;
  readonly feeling: Feeling;
  readonly intensity: number;
}

/** The mean of a day's feelings, in which the stronger weigh more; null if it has none. */
export function moodOf(felt: readonly (Mood & { readonly intensity: number })[]): Mood | null {
  const weight = felt.reduce((sum, { intensity }) => sum + intensity, 0);
  const mean = (axis: keyof Mood): number =>
    felt.reduce((sum, one) => sum + one[axis] * one.intensity, 0) / weight;
  return weight === 0
    ? null
    : { pleasure: mean('pleasure'), arousal: mean('arousal'), dominance: mean('dominance') };
}

/**
 * What to put to the model in each call: one passage on a quiet day, several on a busy one, and on a very busy
 * one only the first of `passages`.
 */
export function planReading<Passage>(
  passages: readonly Passage[],
  isRead: (passage: Passage) => boolean,
  dailyTokens: number,
): Passage[][] {
  const calls = Math.min(MAX_CALLS, Math.ceil(dailyTokens / BUDGET_TOKENS_A_CALL));
  const unread = passages.slice(0, calls * MAX_PASSAGES_A_CALL).filter((passage) => !isRead(passage));
  return Array.from({ length: Math.min(calls, unread.length) }, (_, call) =>
    unread.filter((_, index) => index % calls === call),
  );
}

/** The passage with the most feeling in it, or null where none has any. */
export async function findFeeling<Passage extends { readonly text: string }>(
  asker: Asker,
  passages: readonly Passage[],
): Promise<Answer<Felt<Passage> | null>> {
  const slots = { passages: passages.map(({ text }) => text), feelings: FEELINGS.join(', ') };
  const answer = await ask(
    asker,
    { prompt: 'light-sleep', slots, maxTokens: 60, temperature: 0 },
    z.object({
      passage: z.literal(passages.map((_, index) => index + 1)),
      feeling: z.enum([...FEELINGS, 'none']),
      // The list guides a constrained model, and any other number in range is as good.
      intensity: z.number().min(0).max(1).meta({ enum: INTENSITIES }),
    }),
  );
  if (!answer.ok) return answer;
  const { feeling, intensity } = answer.value;
  const passage = passages[answer.value.passage - 1];
  if (passage === undefined || feeling === 'none' || intensity === 0) return { ...answer, value: null };
  return { ...answer, value: { passage, feeling, intensity, ...moodOfFeeling(feeling, intensity) } };
}
