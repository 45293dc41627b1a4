import { z } from 'zod';
import { ideaFragmentSchema, idSchema } from './fragment.ts';
import { costSchema } from './model.ts';
import { moodSchema } from './sleep.ts';

/** How much onset the budget allows. */
export const depthSchema = z.enum(['deep', 'standard', 'shallow', 'minimal', 'none']);
export type Depth = z.infer<typeof depthSchema>;

/** Hori's stages of falling asleep: 1–2 are shallow, 3–4 transitional, 5–6 the peak, and 7 too deep. */
const horiStageSchema = z.int().min(1).max(7);

/** Which passages the mood draws onset towards. */
const selectionSchema = z.enum(['threat', 'opportunity', 'broad']);
export type Selection = z.infer<typeof selectionSchema>;

/** Why a glimpse or a hypothesis was let go. */
const flawSchema = z.enum(['incoherent', 'restatement', 'repeat', 'ungrounded', 'weak']);
export type Flaw = z.infer<typeof flawSchema>;

const event = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

const judged = { thoughtId: idSchema, kind: ideaFragmentSchema.shape.kind, score: z.number() };

/** Events hold numbers and fixed words, never note text, so excluding a note leaves them as they are. */
export const cycleEventSchema = z.discriminatedUnion('type', [
  event('onset-started', {
    depth: depthSchema,
    stage: horiStageSchema,
    allowance: costSchema,
    mood: moodSchema.nullable(),
    selection: selectionSchema,
  }),
  event('depth-changed', { from: horiStageSchema, to: horiStageSchema, temperature: z.number() }),
  event('dali-interrupt', { round: z.int(), captured: z.int(), peakTemperature: z.number() }),
  event('fragment-captured', {
    ...judged,
    novelty: z.number(),
    mood: moodSchema.nullable(),
  }),
  event('fragment-discarded', { ...judged, reason: flawSchema }),
  event('onset-completed', { captured: z.int(), cost: costSchema }),
  event('alarm-abort', { saved: z.int(), cost: costSchema }),
  event('return-started', { ideas: z.int() }),
  event('return-completed', { ideas: z.int(), moodShift: z.number() }),
]);
export type CycleEvent = z.infer<typeof cycleEventSchema>;
