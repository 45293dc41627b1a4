import { z } from 'zod';
import { idSchema, noteRefSchema } from './fragment.ts';

/** A line of a note. With its `id`, the note is found also after a rename. */
export const noteLineSchema = z.object({
  folder: z.string(),
  path: z.string(),
  id: idSchema.optional(),
  line: z.int().positive(),
});
export type NoteLine = z.infer<typeof noteLineSchema>;

const spanSchema = z.object({
  start: z.number(),
  end: z.number(),
  /** `reference` is a tag, a web address or a link that leads to no note. */
  style: z.enum(['strong', 'emphasis', 'struck', 'code', 'reference', 'link']),
  /** The note that a `link` leads to. */
  to: noteRefSchema.omit({ id: true }).optional(),
});
export type Span = z.infer<typeof spanSchema>;

/** A paragraph, heading or the like, as plain text and the stretches of it that are set differently. */
const pageBlockSchema = z.object({
  /** `withheld` stands for passages about an excluded note. It and `picture` have no text. */
  kind: z.enum(['prose', 'heading', 'row', 'property', 'code', 'formula', 'picture', 'withheld']),
  line: z.number(),
  text: z.string(),
  spans: z.array(spanSchema),
  /** A heading's level, or how many lists anything else is in. */
  depth: z.number(),
  /** What stands before a list item: a bullet, a number or a task's box. */
  bullet: z.string().nullable(),
  isQuoted: z.boolean(),
});
export type PageBlock = z.infer<typeof pageBlockSchema>;

/** A note as it is shown for reading. It holds no markup. */
export const notePageSchema = z.object({
  /** When its text last changed. */
  writtenMs: z.number(),
  /** Of a long note, those round the line that was asked for. */
  blocks: z.array(pageBlockSchema),
  hasMoreBefore: z.boolean(),
  hasMoreAfter: z.boolean(),
});
export type NotePage = z.infer<typeof notePageSchema>;

/** `note` is null where there is none to open either. */
export const openedPageSchema = z.union([
  z.object({ note: noteRefSchema, page: notePageSchema }),
  z.object({ note: noteRefSchema.nullable(), refusal: z.string() }),
]);
export type OpenedPage = z.infer<typeof openedPageSchema>;
