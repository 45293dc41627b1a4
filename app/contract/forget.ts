import { z } from 'zod';

/** What forgetting deletes. */
export const forgettingSchema = z.object({
  /** The paths of the excluded notes that something was derived from. */
  notes: z.array(z.string()),
  fragments: z.number(),
  /** Those of the fragments that have one. */
  verdicts: z.number(),
  dreams: z.number(),
  /** Earlier wordings of passages that have been edited or removed. */
  quotes: z.number(),
  /** Records of what Lull wrote and is no longer in its file, or concerns an excluded note. */
  edits: z.number(),
  /** Folders that are no longer chosen, and that the journal still quotes. */
  folders: z.array(z.string()),
  /** The names of damaged journals that were set aside. */
  damaged: z.array(z.string()),
});
export type Forgetting = z.infer<typeof forgettingSchema>;

const NOTES_NAMED = 5;

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** A line for each kind of thing that goes. */
export function describeForgetting({
  notes,
  fragments,
  verdicts,
  dreams,
  quotes,
  edits,
  folders,
  damaged,
}: Forgetting): string[] {
  const more = notes.length > NOTES_NAMED ? ` and ${notes.length - NOTES_NAMED} more` : '';
  return [
    notes.length > 0 &&
      `${count(fragments, 'card')}, ${count(verdicts, 'verdict')} and ${count(dreams, 'dream')} from excluded notes: ${notes.slice(0, NOTES_NAMED).join(', ')}${more}`,
    quotes > 0 &&
      `${count(quotes, 'old quote')} of words that have left your notes (the cards and their verdicts stay)`,
    ...folders.map((folder) => `the quotes from ${folder}, which is no longer chosen (its verdicts stay)`),
    edits > 0 &&
      `the record of ${count(edits, 'edit')} that Lull made and no longer finds, or that touched an excluded note`,
    ...damaged.map((name) => `the damaged journal ${name}`),
    'the backups, which one new one replaces',
  ].filter((line) => line !== false);
}
