import { z } from 'zod';

/** `at` is where `removed` starts in the note's text, before any replacement. */
const replacementSchema = z.object({ at: z.number(), removed: z.string(), inserted: z.string() });
export type Replacement = z.infer<typeof replacementSchema>;

/** `context` has hashes of the text on each side, by which undo finds the replacement after other edits. */
export const spliceSchema = replacementSchema.extend({ context: z.array(z.string()) });
export type Splice = z.infer<typeof spliceSchema>;

/** A change to one note, as previewed: a new file, an addition at its end, splices inside it, or a move to the archive. */
export const noteEditSchema = z.object({
  path: z.string(),
  /** What the user is shown: the link's line after whatever must be closed first, or the whole of a new note. */
  text: z.string(),
  /** Exactly what is appended: `text` with the line ends that it needs. */
  addition: z.string(),
  /** The hash of the file's bytes at the preview, or null where the edit creates the file. */
  beforeHash: z.string().nullable(),
  /**
   * Hashes of the note's last lines, by which undo tells Lull's line from the same words elsewhere. For a new file,
   * the hash of its text.
   */
  landmarks: z.array(z.string()),
  /** In the order of the note. An edit that has them appends nothing. */
  splices: z.array(spliceSchema).optional(),
  /** The path that the whole file moves to. An edit that has one changes no text. */
  archivedAs: z.string().optional(),
});
export type NoteEdit = z.infer<typeof noteEditSchema>;

const changeSchema = noteEditSchema.extend({ folder: z.string() });

/** What Lull offers to write for a card: changes to one or more files, which are made and undone together. */
export const planSchema = z.object({
  changes: z.tuple([changeSchema], changeSchema),
});
export type Plan = z.infer<typeof planSchema>;

/**
 * How a card is written down: as a link at a note's end or beside the passage, as a new note, in the day's note, or
 * as a copy of one of its notes in the folder of the other.
 */
export const waySchema = z.enum(['end', 'beside', 'note', 'daily', 'copy']);
export type Way = z.infer<typeof waySchema>;

export const MAX_TITLE_CHARS = 200;
