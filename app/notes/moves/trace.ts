import { z } from 'zod';
import { fileIn } from '../index/stamp.ts';
import type { Indexed } from '../index/update.ts';

/** Within one tick of the file system's clock, a new file can get a deleted one's number and birth time. */
const CLOCK_TICK_MS = 50;

const traceSchema = z.object({
  hash: z.string(),
  sketch: z.string(),
  /** The file system's own identity for the file, which a rename keeps. Empty where it gives none. */
  file: z.string(),
  /** The latest arrival in the folder at the time. Where a note has moved to must have arrived after it. */
  seenMs: z.number(),
  /** It was nowhere to be found, so a new note may since have taken its path. */
  isLost: z.boolean(),
});

/** What a note is recognised by after a move. A fingerprint is one of these, as text. */
export type Trace = z.infer<typeof traceSchema>;

export function traceOf(path: string, indexed: Indexed): Trace {
  const { hash = '', sketch = '' } = indexed.entries.get(path) ?? {};
  return { hash, sketch, file: fileIdOf(path, indexed), seenMs: indexed.latestArrivalMs, isLost: false };
}

/** A fingerprint that makes no sense leaves only the note's path to go by. */
export function parseTrace(fingerprint: string): Trace {
  try {
    return traceSchema.parse(JSON.parse(fingerprint));
  } catch {
    return { hash: '?', sketch: '', file: '', seenMs: 0, isLost: false };
  }
}

export function fileIdOf(path: string, { entries, isUnavailable, readMs }: Indexed): string {
  const entry = entries.get(path);
  // The number that an unavailable file had may be another's by now.
  const file = entry && !isUnavailable(path) && fileIn(entry.stamp);
  const isTelling = file && file.ino > 0 && file.birthtimeMs > 0 && readMs - file.birthtimeMs > CLOCK_TICK_MS;
  return isTelling ? `${file.ino} ${file.birthtimeMs}` : '';
}
