import { z } from 'zod';
import { ARCHIVE } from './folder-names.ts';
import { noteRefSchema } from './fragment.ts';

/** In the order that they are listed. */
export const tidyTypeSchema = z.enum([
  'conflict',
  'repeated',
  'unindexed',
  'dead-entry',
  'long-index',
  'mention',
  'twin',
  'unwritten',
]);
export type TidyType = z.infer<typeof tidyTypeSchema>;

export const TIDY_WORDING: Record<TidyType, { readonly title: string; readonly lead: string }> = {
  conflict: { title: 'Conflicts', lead: 'Two statements seem to disagree.' },
  repeated: { title: 'Repeated lessons', lead: 'Your agent has learnt the same thing in several projects.' },
  unindexed: {
    title: 'Unindexed memories',
    lead: 'The index leaves these out, so your agent may never read them.',
  },
  'dead-entry': { title: 'Dead entries', lead: 'The index points at a file that is not there.' },
  'long-index': {
    title: 'Long indexes',
    lead: 'An agent loads only so much of its index, and never sees the rest.',
  },
  mention: { title: 'Mentions', lead: 'A note names another, and no link joins them.' },
  twin: {
    title: 'Twins',
    lead: 'Notes with the same name or nearly the same text. You may want to merge them.',
  },
  unwritten: { title: 'Unwritten pages', lead: 'Several notes link to a page that does not exist.' },
};

/** What a chat model makes of a conflict. */
export const conflictVerdictSchema = z.enum(['change', 'contradiction', 'compatible']);
export type ConflictVerdict = z.infer<typeof conflictVerdictSchema>;

/** A digest of what the item says and would write, so an id never comes to mean another edit. */
export const tidyIdSchema = z.string().regex(/^t[0-9a-z]{10}$/);

/** One edit takes no more, so that it is over in seconds on a slow disk. */
export const MAX_ITEMS_APPLIED = 500;

/** What a choice does at one place. `removed` and `inserted` are Markdown; the words round them are a reader's. */
const tidyChangeSchema = z.object({
  folder: z.string(),
  path: z.string(),
  action: z.enum(['edit', 'create', 'archive']),
  /** Where in the folder an archived file goes. */
  archivedAs: z.string().optional(),
  line: z.number(),
  before: z.string(),
  removed: z.string(),
  inserted: z.string(),
  after: z.string(),
});
export type TidyChange = z.infer<typeof tidyChangeSchema>;

/** An edited text may be as long as two long memories. */
export const MAX_TEXT_CHARS = 100_000;

const tidyChoiceSchema = z.object({
  name: z.string(),
  label: z.string(),
  /** What the user may edit before it is written. */
  text: z.string().optional(),
  /** A choice with none dismisses the item. */
  changes: z.array(tidyChangeSchema),
});
export type TidyChoice = z.infer<typeof tidyChoiceSchema>;

const evidenceSchema = z.object({
  folder: z.string(),
  path: z.string(),
  line: z.number(),
  text: z.string(),
  writtenMs: z.number().nullable(),
});
export type TidyEvidence = z.infer<typeof evidenceSchema>;

/** A repair that Lull proposes. */
export const tidyItemSchema = z.object({
  id: tidyIdSchema,
  type: tidyTypeSchema,
  folder: z.string(),
  paths: z.array(z.string()),
  why: z.string(),
  evidence: z.array(evidenceSchema),
  /** The first is the default. An item with none is mended by hand. */
  choices: z.array(tidyChoiceSchema),
});
export type TidyItem = z.infer<typeof tidyItemSchema>;

/** The change that says all there is to say of a simple item. What goes to the archive is left for the preview. */
export function soleChangeOf({ evidence, choices }: TidyItem): TidyChange | undefined {
  const changes = choices[0]?.changes.filter(({ path }) => !path.startsWith(ARCHIVE)) ?? [];
  return evidence.length === 0 && choices.length === 1 && changes.length === 1 ? changes[0] : undefined;
}

/** An item as the window gets it. */
export const shownItemSchema = tidyItemSchema.extend({
  /** The first few of `paths`. */
  notes: z.array(noteRefSchema.extend({ folder: z.string() })),
  /** What its dismissal is remembered by. Unlike the id, it outlasts a rename. */
  key: z.string(),
});
export type ShownItem = z.infer<typeof shownItemSchema>;
