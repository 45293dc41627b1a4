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

const SKIPS: Readonly<Record<string, string>> = {
  nothing_written: 'nothing was written',
  already_read: 'nothing new was written',
  no_candidates: 'no pair awaits an opinion',
  no_conflicts: 'no conflict awaits a verdict',
  no_strong_emotion: 'the day held no strong feeling',
  already_dreamed: 'the day has its dream',
  already_slept: 'this night has had its cycle',
  already_done: 'it was done before the cycle was stopped',
  passed_over: 'the cycle has gone on without it',
  too_few_notes: 'fewer than two notes hold whole sentences',
  turned_off: 'it is turned off in the settings',
  share_spent: 'it used up its share of the budget',
  nothing_to_develop: 'there was nothing to develop',
  nothing_to_integrate: 'there was nothing to check',
  nothing_tonight: 'no idea was good enough for the morning',
  plain_opening: 'Lull worded the opening itself',
  over_budget: "today's budget is used up",
};

/** A step's reason in plain words. Scripts get the reason itself. */
export function reasonInWords(reason: string): string {
  return /^[a-z_]+$/.test(reason) ? (SKIPS[reason] ?? reason.replaceAll('_', ' ')) : reason;
}
