import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { codeOf, LullError } from '../contract/errors.ts';
import { replaceFile } from './files.ts';

/** An entry of the "never" list: a note, or a subfolder together with one of its notes. */
const neverSchema = z.object({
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

// The "never" list has a file of its own, so that no restored or rehearsed journal is without it.

export function readNever(file: string): Never[] {
  try {
    return z.array(neverSchema).parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw new LullError(
      `${file} cannot be read (${codeOf(error) ?? 'it is damaged'}). It lists what you chose never to see, so Lull reads no notes until it is mended or deleted.`,
    );
  }
}

/** The caller holds the journal's write lock, so that two processes cannot undo each other's change. */
export function changeNever(file: string, change: (list: readonly Never[]) => readonly Never[]): void {
  const before = readNever(file);
  const after = change(before);
  if (!isDeepStrictEqual(before, after))
    replaceFile(file, `${JSON.stringify(after, null, 2)}\n`, { mode: 0o600 });
}

/** The full paths that the "never" list excludes. */
export function neverPlaces(list: readonly Never[]): string[] {
  return list
    .filter(({ subfolder, isLost }) => subfolder !== null || !isLost)
    .map(({ folder, subfolder, note }) => join(folder, subfolder ?? note));
}
