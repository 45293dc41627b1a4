/** Marks a file as Lull's own output, on a line of its own. Lull reads no such file, wherever it lies. */
export const LULL_MARK = '<!-- Written by Lull. Remove this line to let Lull read this file as a note. -->';

export const WRITTEN_BY_LULL = 'written by Lull';

/** Allows for the bullet that an outliner puts before every line. */
export function bearsLullMark(text: string): boolean {
  return /^[\ufeff\t >*-]{0,40}<!-- Written by Lull\b/m.test(text);
}
