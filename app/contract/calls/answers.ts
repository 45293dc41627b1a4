import { z } from 'zod';
import { fragmentSchema, idSchema } from '../fragment.ts';
import { quoteSchema } from '../resonance.ts';
import { call, nothing } from './call.ts';

export const MAX_ASKED_CHARACTERS = 200_000;
export const MAX_QUESTION_CHARACTERS = 500;
export const MAX_NIGHTS = 30;

/** A text, or a note by its path: from the top of its folder, or whole. */
const askedSchema = z.union([
  z.object({ text: z.string().max(MAX_ASKED_CHARACTERS) }),
  z.object({ note: z.string(), folder: z.string().optional() }),
]);
export type Asked = z.infer<typeof askedSchema>;

const answerSchema = z.object({
  folder: z.string(),
  /** A note's path. */
  to: z.string(),
  title: z.string(),
  /** From 0 to 1. */
  score: z.number(),
  quote: quoteSchema,
});
export type NoteAnswer = z.infer<typeof answerSchema>;

export const questionSchema = z.object({
  id: idSchema,
  text: z.string(),
  askedMs: z.number(),
  /** How many mornings are still to answer it. */
  nights: z.number(),
  answeredMs: z.number().nullable(),
});
export type Question = z.infer<typeof questionSchema>;

export const answerQueries = {
  /** Those that wait, in their turn, and then those that were lately answered. */
  questions: call(nothing, z.array(questionSchema)),
  closeQuestion: call(z.object({ id: idSchema }), questionSchema),
};

export const answerJobs = {
  /** The notes that answer a text or a note, best first. Stores nothing of it. */
  ask: call(askedSchema, z.array(answerSchema)),
  /** Makes a card of one such answer, so that it can be read, promoted and linked. */
  answerCard: call(
    answerSchema.pick({ folder: true, to: true }).extend({ asked: askedSchema }),
    fragmentSchema,
  ),
  /** Leaves a question for the next mornings. One that is there already is kept for that many more. */
  sleepOn: call(z.object({ text: z.string(), nights: z.int().min(1).max(MAX_NIGHTS) }), questionSchema),
};
