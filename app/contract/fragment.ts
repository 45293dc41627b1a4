import { z } from 'zod';
import { localDateSchema } from './dates.ts';
import { laneSchema, receiptsSchema } from './resonance.ts';

export const idSchema = z.int().positive();

export const verdictSchema = z.enum(['promoted', 'dismissed']);
export type Verdict = z.infer<typeof verdictSchema>;

export const dismissalSchema = z.enum(['obvious', 'unrelated']);
export type Dismissal = z.infer<typeof dismissalSchema>;

export const noteRefSchema = z.object({ id: idSchema, path: z.string(), title: z.string() });
export type NoteRef = z.infer<typeof noteRefSchema>;

/** Why a fragment stopped waiting without a verdict. */
export const retirementSchema = z.enum(['linked', 'gone', 'faded']);
export type Retirement = z.infer<typeof retirementSchema>;

const common = {
  id: idSchema,
  /** The real path of the folder that its notes are in. */
  folder: z.string(),
  createdMs: z.number(),
  score: z.number(),
  verdict: verdictSchema.nullable(),
  dismissedAs: dismissalSchema.nullable(),
  /** The user's own line on a promotion. */
  remark: z.string().nullable(),
  retired: retirementSchema.nullable(),
  /** What Lull wrote for it at the user's request, while that stands in the file. */
  written: z.object({ path: z.string(), text: z.string() }).nullable(),
};

export const opinionSchema = z.object({
  model: z.string(),
  keep: z.boolean(),
  /** The relation that the model names, or its reason for culling. */
  sentence: z.string(),
});
export type Opinion = z.infer<typeof opinionSchema>;

export const resonanceFragmentSchema = z.object({
  ...common,
  kind: z.literal('resonance'),
  from: z.string(),
  to: z.string(),
  path: z.array(z.string()),
  fromNote: noteRefSchema,
  toNote: noteRefSchema,
  pathNotes: z.array(noteRefSchema),
  lane: laneSchema,
  receipts: receiptsSchema,
  opinion: opinionSchema.nullable(),
});
export type ResonanceFragment = z.infer<typeof resonanceFragmentSchema>;

/** A model-written fragment. All of its sources lie in one folder. */
export const ideaFragmentSchema = z.object({
  ...common,
  kind: z.enum(['glimpse', 'hypothesis']),
  text: z.string(),
  model: z.string(),
  provenance: z.string(),
  confidence: z.number(),
  marker: z.enum(['curiosity', 'anxiety']).nullable(),
  sources: z.array(z.object({ note: noteRefSchema, quote: z.string(), gone: z.boolean().optional() })),
});
export type IdeaFragment = z.infer<typeof ideaFragmentSchema>;

export const fragmentSchema = z.discriminatedUnion('kind', [resonanceFragmentSchema, ideaFragmentSchema]);
export type Fragment = z.infer<typeof fragmentSchema>;

export const morningSchema = z.object({
  date: localDateSchema,
  /** In the order shown, answered ones included. */
  fragments: z.array(fragmentSchema),
  /** Those of `fragments` that the user put off until tomorrow. */
  laterIds: z.array(idSchema),
  /** Whether `openMorning` has yet to assemble it, or would fill a free place in it. */
  needsOpening: z.boolean(),
  /** Whether asking for more would add a card. */
  hasMore: z.boolean(),
  /** Pairs that a model kept out of the morning, shown under "more". */
  culled: z.array(resonanceFragmentSchema),
  /** Why there are no fragments, where there are none. */
  quiet: z.enum(['no-folder', 'unavailable', 'not-dreamt', 'exhausted', 'not-opened']).nullable(),
});
export type Morning = z.infer<typeof morningSchema>;
