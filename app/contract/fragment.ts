import { z } from 'zod';
import { localDateSchema } from './dates.ts';
import {
  foundBySchema,
  laneSchema,
  quoteSchema,
  reasonsSchema,
  type Quote,
  type Receipts,
} from './resonance.ts';

export const idSchema = z.int().positive();

export const verdictSchema = z.enum(['promoted', 'dismissed']);
export type Verdict = z.infer<typeof verdictSchema>;

export const dismissalSchema = z.enum(['obvious', 'unrelated']);
export type Dismissal = z.infer<typeof dismissalSchema>;

export const noteRefSchema = z.object({ id: idSchema, path: z.string(), title: z.string() });
export type NoteRef = z.infer<typeof noteRefSchema>;

/**
 * `from` and `to` are a pair's two notes, `path` the chain of links between them with both ends, and `hop` the note
 * that holds one of those links. `source` is a passage that a model was given, or that answers a question.
 */
export const roleSchema = z.enum(['from', 'to', 'path', 'hop', 'source']);
type Role = z.infer<typeof roleSchema>;

/** A note in one of its roles on a card. */
export const cardNoteSchema = noteRefSchema.extend({
  folder: z.string(),
  role: roleSchema,
  /** Null in a role that quotes nothing. */
  quote: quoteSchema.nullable(),
});
export type CardNote = z.infer<typeof cardNoteSchema>;
export type QuotedNote = CardNote & { readonly quote: Quote };

/** Why a fragment stopped waiting without a verdict. */
export const retirementSchema = z.enum(['linked', 'gone', 'faded']);
export type Retirement = z.infer<typeof retirementSchema>;

export const MAX_REMARK_CHARS = 10_000;

/** What the user's own agent said of a card. Lull has verified neither the verdict nor the sources. */
export const checkSchema = z.object({
  verdict: z.string(),
  sources: z.array(z.string()),
  program: z.string(),
  atMs: z.number(),
  verified: z.literal(false),
});
export type Check = z.infer<typeof checkSchema>;

const common = {
  id: idSchema,
  /** The real path of the folder that it was dreamt in. */
  folder: z.string(),
  notes: z.array(cardNoteSchema),
  createdMs: z.number(),
  score: z.number(),
  verdict: verdictSchema.nullable(),
  dismissedAs: dismissalSchema.nullable(),
  /** The user's own thought on a promotion, which may have several lines. */
  remark: z.string().nullable(),
  retired: retirementSchema.nullable(),
  /** What Lull wrote for it at the user's request, while that stands in the file. */
  written: z.object({ path: z.string(), text: z.string() }).nullable(),
  check: checkSchema.optional(),
};

const opinionSchema = z.object({
  model: z.string(),
  keep: z.boolean(),
  /** The relation that the model names, or its reason for culling. */
  sentence: z.string(),
});
export type Opinion = z.infer<typeof opinionSchema>;

const passageTimesSchema = z.object({ fromMs: z.number(), toMs: z.number() });
export type PassageTimes = z.infer<typeof passageTimesSchema>;

/** Two notes that no link joins, and why they belong together. */
export const resonanceFragmentSchema = z.object({
  ...common,
  ...reasonsSchema.shape,
  kind: z.literal('resonance'),
  lane: laneSchema,
  foundBy: foundBySchema,
  /** When its two passages were written, if it was found by `writing`. */
  times: passageTimesSchema.nullable(),
  opinion: opinionSchema.nullable(),
});
export type ResonanceFragment = z.infer<typeof resonanceFragmentSchema>;

/** A model-written fragment. */
export const ideaFragmentSchema = z.object({
  ...common,
  kind: z.enum(['glimpse', 'hypothesis']),
  text: z.string(),
  model: z.string(),
  provenance: z.string(),
  confidence: z.number(),
  marker: z.enum(['curiosity', 'anxiety']).nullable(),
  /** The user's question, if that steered the model to it. */
  question: z.string().nullable(),
});
export type IdeaFragment = z.infer<typeof ideaFragmentSchema>;

/** The user's question, with the passages that answer it. It has none where Lull found nothing. */
const questionFragmentSchema = z.object({
  ...common,
  kind: z.literal('question'),
  text: z.string(),
  /** It was left for a morning, and not asked at once. */
  sleptOn: z.boolean(),
  /** An earlier morning gave it other passages. */
  answeredBefore: z.boolean(),
  /** The question as it stands in the queue, until it is closed. */
  queued: z.object({ id: idSchema, nights: z.number() }).nullable(),
});
export type QuestionFragment = z.infer<typeof questionFragmentSchema>;

export const fragmentSchema = z.discriminatedUnion('kind', [
  resonanceFragmentSchema,
  ideaFragmentSchema,
  questionFragmentSchema,
]);
export type Fragment = z.infer<typeof fragmentSchema>;
export type Kind = Fragment['kind'];

export function notesInRole({ notes }: Pick<Fragment, 'notes'>, role: Role): CardNote[] {
  return notes.filter((note) => note.role === role);
}

/** The passages on the face of a card. A note may have several. */
export function quotedNotes({ notes }: Pick<Fragment, 'notes'>): QuotedNote[] {
  return notes.filter((note): note is QuotedNote => note.quote !== null && note.role !== 'hop');
}

/** The notes that a fragment joins, each once. */
export function joinedNotes(fragment: Pick<Fragment, 'notes'>): QuotedNote[] {
  return [...new Map(quotedNotes(fragment).map((note) => [note.id, note])).values()];
}

/** A pair with a note in each of two folders. */
export function isAcrossPair(fragment: Fragment): boolean {
  return fragment.kind === 'resonance' && new Set(quotedNotes(fragment).map(({ folder }) => folder)).size > 1;
}

export function endsOf(pair: ResonanceFragment): [from: QuotedNote, to: QuotedNote] {
  const [from, to] = quotedNotes(pair);
  if (!from || !to) throw new Error(`Resonance ${pair.id} lacks one of its notes.`);
  return [from, to];
}

/** The sentence round each link of the path. Hop `i` is written in note `i` of the path if `forward`, else in the next. */
export function hopsOf(pair: ResonanceFragment): Receipts['hops'] {
  const path = notesInRole(pair, 'path');
  return notesInRole(pair, 'hop').flatMap(({ id, quote }, at) =>
    quote ? [{ ...quote, forward: id === path[at]?.id }] : [],
  );
}

export const morningSchema = z.object({
  date: localDateSchema,
  /** In the order shown, answered ones included. */
  fragments: z.array(fragmentSchema),
  /** The tidy items that have a place in it and await an answer. */
  repairIds: z.array(z.string()),
  /** Those of `fragments` that the user put off until tomorrow. */
  laterIds: z.array(idSchema),
  /** Those that are here because they were put off, each with the date of that. */
  returned: z.array(z.object({ id: idSchema, date: localDateSchema })),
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
