import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { LullError } from '../contract/errors.ts';
import { IN_THE_CLOUD, isPlaceholder, troubleOf } from './file-trouble.ts';
import { isNotePath } from './names.ts';
import { decode } from './note-bytes.ts';

export const MAX_NOTE_BYTES = 5 * 1024 * 1024;
export const TOO_LARGE = 'larger than 5 MB';
export const NOT_TEXT = 'not text in UTF-8 (save it as UTF-8)';

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}

/** The file that a note's path names. Refuses a path that leaves the folder or is not a note's. */
export function noteFile(root: string, path: string): string {
  if (isAbsolute(path) || path.split(/[\\/]/).includes('..') || !isNotePath(path)) {
    throw new LullError(`${path} is not a note in ${root}.`);
  }
  return join(root, path);
}

/** Reads one note for the user, who is told why if that cannot be done. */
export function loadNote(root: string, path: string): { bytes: Buffer; text: string } {
  const file = noteFile(root, path);
  const refusal = (reason: string): LullError => new LullError(`Cannot read ${path}: ${reason}.`);
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refusal('not an ordinary file');
    if (process.platform !== 'linux' && isPlaceholder(stats)) throw refusal(IN_THE_CLOUD);
    // A link that Lull added may have taken a note just past the limit, and must still come out again.
    if (stats.size > 2 * MAX_NOTE_BYTES) throw refusal(TOO_LARGE);
    const bytes = readFileSync(file);
    const text = decode(bytes);
    if (text === null) throw refusal(NOT_TEXT);
    return { bytes, text };
  } catch (error) {
    throw error instanceof LullError ? error : refusal(troubleOf(error));
  }
}
