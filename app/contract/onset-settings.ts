import { z } from 'zod';

/** At or above this score a glimpse is kept. It is also the confidence that a kept glimpse starts with. */
export const KEEP_SCORE = 0.15;

/** OpenAI-compatible servers refuse anything hotter. */
const temperature = z.number().min(0).max(2);

export const onsetSettingsSchema = z.strictObject({
  /** Off, because `npm run bench:onset` has not shown that it helps. */
  enabled: z.boolean().default(false),
  /** Seconds of inference at standard depth. */
  maxSeconds: z.number().min(1).max(3600).default(60),
  /** Rounds of four completions at standard depth. */
  rounds: z.int().min(1).max(10).default(3),
  temperatureRange: z
    .tuple([temperature, temperature])
    .refine(([first, last]) => first <= last, 'The first temperature must not be above the last')
    .default([1, 1.5]),
  /** A glimpse that scores less is discarded at once. */
  confidenceFloor: z.number().min(0).max(1).default(0.1),
  /** Whether a second call rates each glimpse. */
  observer: z.boolean().default(true),
  /** Whether the cycle ends with sentences that open the morning. */
  return: z.boolean().default(true),
  /** Onset's share of the cycle's tokens and seconds. */
  budgetFraction: z.number().min(0).max(0.5).default(0.15),
});
export type OnsetSettings = z.infer<typeof onsetSettingsSchema>;
