import { z } from 'zod';

/** An entry of the "never" list: a note, or a subfolder together with one of its notes. */
export const neverSchema = z.object({
  id: z.int().positive(),
  /** The real path of the folder that the other two paths start from. */
  folder: z.string(),
  subfolder: z.string().nullable(),
  note: z.string(),
  /** What the note is recognised by after a move. It holds none of its words. */
  fingerprint: z.string(),
  /** The note is nowhere in the folder, so a file at its path is another note. */
  isLost: z.boolean(),
});
export type Never = z.infer<typeof neverSchema>;
