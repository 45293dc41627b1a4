import { z } from 'zod';
import { cycleEventSchema, depthSchema } from './cycle-event.ts';
import { localDateSchema } from './dates.ts';
import { ideaFragmentSchema, idSchema } from './fragment.ts';
import { costSchema } from './model.ts';
import { stepReportSchema } from './sleep.ts';

export const phaseSchema = z.enum(['onset', 'replay', 'imagination', 'integration', 'return']);
export type Phase = z.infer<typeof phaseSchema>;

export const phaseReportSchema = z.object({
  phase: phaseSchema,
  /** A phase whose process died stays `running` until the cycle is taken up again. */
  status: z.enum([...stepReportSchema.shape.status.options, 'running']),
  reason: z.string().nullable(),
  cost: costSchema,
});
export type PhaseReport = z.infer<typeof phaseReportSchema>;

export const timedEventSchema = z.object({
  atMs: z.number(),
  phase: phaseSchema,
  /** Seconds of inference since its phase began. Unlike `atMs`, this has no gap where the user came back. */
  seconds: z.number(),
  event: cycleEventSchema,
});
export type TimedEvent = z.infer<typeof timedEventSchema>;

/** The sentences that open a morning. */
export const openingSchema = z.object({
  text: z.string(),
  /** Null where Lull wrote them without the model. */
  model: z.string().nullable(),
});
export type Opening = z.infer<typeof openingSchema>;

/** Lull's own opening, given the titles of the notes that the night's best idea came from. */
export function plainOpening(titles: readonly string[]): string {
  if (titles.length === 0) return 'Lull slept on your notes. No new idea came of it that is worth your time.';
  const notes = titles.map((title) => `“${title}”`).join(' together with ');
  return `Lull slept on your notes and woke with an idea. It brings ${notes}.`;
}

export const cycleReportSchema = z.object({
  id: idSchema,
  date: localDateSchema,
  folder: z.string(),
  model: z.string(),
  startedMs: z.number(),
  ended: z.boolean(),
  depth: depthSchema,
  budget: costSchema,
  /** Those that have begun, in order. */
  phases: z.array(phaseReportSchema),
  events: z.array(timedEventSchema),
  opening: openingSchema.nullable(),
  /** Its hypotheses and then its kept glimpses, best first. */
  ideas: z.array(ideaFragmentSchema),
  /** The cycles before and after it. */
  earlierId: idSchema.nullable(),
  laterId: idSchema.nullable(),
});
export type CycleReport = z.infer<typeof cycleReportSchema>;
