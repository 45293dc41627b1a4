import { z } from 'zod';
import { localDateSchema } from './dates.ts';

const axis = z.number().min(-1).max(1);

export const moodSchema = z.object({ pleasure: axis, arousal: axis, dominance: axis });
export type Mood = z.infer<typeof moodSchema>;

export const stepReportSchema = z.object({
  name: z.string(),
  status: z.enum(['done', 'skipped', 'stopped', 'failed']),
  /** Never note text. A skip's reason is a word such as `already_dreamed`. */
  reason: z.string().nullable(),
  /** It failed from a fault in Lull or its data folder, and not from the model or its replies. */
  isFault: z.literal(true).optional(),
});
export type StepReport = z.infer<typeof stepReportSchema>;

/** A day's diary entry. It is fiction, and is never put into a prompt. */
export const narrativeSchema = z.object({
  day: localDateSchema,
  text: z.string(),
  /** Those of its anchors, strongest first. */
  feelings: z.array(z.string()),
  model: z.string(),
  createdMs: z.number(),
  tokens: z.number(),
  seconds: z.number(),
});
export type Narrative = z.infer<typeof narrativeSchema>;
