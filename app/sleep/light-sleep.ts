import { z } from 'zod';
import type { Mood } from '../contract/sleep.ts';
import { ask, type Answer, type Asker } from './ask.ts';

/**
 * Where each feeling lies at full intensity, as pleasure, arousal and dominance. A small model can name a
 * feeling but cannot place it on three axes, so the places are fixed here. They are rough estimates.
 */
const PLACES = {
  joy: [0.9, 0.5, 0.4],
  excitement: [0.7, 0.9, 0.4],
  pride: [0.8, 0.4, 0.8],
  love: [0.9, 0.3, 0.1],
  hope: [0.6, 0.3, 0.2],
  wonder: [0.6, 0.6, -0.2],
  relief: [0.7, -0.5, 0.3],
  sadness: [-0.8, -0.4, -0.5],
  loneliness: [-0.7, -0.5, -0.5],
  weariness: [-0.5, -0.8, -0.4],
  shame: [-0.7, 0.2, -0.7],
  worry: [-0.6, 0.6, -0.5],
  fear: [-0.8, 0.9, -0.7],
  frustration: [-0.6, 0.5, -0.2],
  anger: [-0.7, 0.9, 0.4],
  disgust: [-0.7, 0.3, 0.2],
} as const;

type Feeling = keyof typeof PLACES;
const FEELINGS = Object.keys(PLACES) as Feeling[];

function moodOfFeeling(feeling: Feeling, intensity: number): Mood {
  const [pleasure, arousal, dominance] = PLACES[feeling];
  return { pleasure: pleasure * intensity, arousal: arousal * intensity, dominance: dominance * intensity };
}

const MAX_CALLS = 16;
/** A small model loses track of more. */
const MAX_PASSAGES_A_CALL = 6;
/** One call for each this many tokens of the daily budget keeps light sleep to about a sixth of it. */
const BUDGET_TOKENS_A_CALL = 4000;

const INTENSITIES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

export interface FoundFeeling<Passage> extends Mood {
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
): Promise<Answer<FoundFeeling<Passage> | null>> {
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
