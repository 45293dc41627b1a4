import { z } from 'zod';
import { type Mood, moodSchema } from '../../contract/sleep.ts';
import { guidingMood, tint } from './mood.ts';

/** How far onset has come. It is saved after every glimpse, so that a stopped onset goes on from there. */
export const descentSchema = z.object({
  /** From 1. */
  round: z.int(),
  /** The place on the ramp of temperatures. */
  step: z.int(),
  /** Onset's own copy of the day's mood, tinted round by round. */
  mood: moodSchema.nullable(),
  /** The mood that the selection was last made from. */
  guide: moodSchema.nullable(),
  /** Of this round so far. */
  completions: z.int(),
  peakTemperature: z.number(),
  capturedBefore: z.int(),
  tones: z.array(moodSchema),
});
export type Descent = z.infer<typeof descentSchema>;

const NEW_ROUND = { completions: 0, peakTemperature: 0, tones: [] };

export function beginDescent(mood: Mood | null): Descent {
  return { ...NEW_ROUND, round: 1, step: 0, mood, guide: mood, capturedBefore: 0 };
}

export function nextRound(descent: Descent, captured: number): Descent {
  const mood = descent.mood && tint(descent.mood, descent.tones);
  const guide = mood && descent.guide && guidingMood(descent.guide, mood);
  return { ...descent, ...NEW_ROUND, round: descent.round + 1, mood, guide, capturedBefore: captured };
}
