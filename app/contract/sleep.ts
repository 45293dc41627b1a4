import { z } from 'zod';

const axis = z.number().min(-1).max(1);

export const moodSchema = z.object({ pleasure: axis, arousal: axis, dominance: axis });
export type Mood = z.infer<typeof moodSchema>;

export const stepReportSchema = z.object({
  name: z.string(),
  status: z.enum(['done', 'skipped', 'stopped', 'failed']),
  /** Never note text. A skip's reason is a word such as `already_dreamed`. */
  reason: z.string().nullable(),
});
export type StepReport = z.infer<typeof stepReportSchema>;
