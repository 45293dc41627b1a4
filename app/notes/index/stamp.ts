import type { NoteFile } from '../files/scan.ts';

/**
 * What the file system said of a file when it was read. It is kept in binary, since writing out the fractions of its
 * times would cost half as much as asking for them.
 */
export type Stamp = string;

/** FAT's clock ticks every two seconds. A file written since the last tick could change again unnoticed. */
const SETTLING_MS = 2000;

const numbers = new Float64Array(5);
const bytes = Buffer.from(numbers.buffer);

/** With `readMs`, a file that had not settled by then gets a stamp that no later look at it will match. */
export function stampOf({ ino, size, birthtimeMs, mtimeMs, ctimeMs }: NoteFile, readMs = Infinity): Stamp {
  const isSettled = Math.abs(readMs - ctimeMs) >= SETTLING_MS;
  numbers.set([ino, size, birthtimeMs, mtimeMs, isSettled ? ctimeMs : NaN]);
  return bytes.toString('base64url');
}

export function fileIn(stamp: Stamp): Pick<NoteFile, 'ino' | 'size' | 'birthtimeMs'> {
  bytes.fill(0).write(stamp, 'base64url');
  const [ino = 0, size = 0, birthtimeMs = 0] = numbers;
  return { ino, size, birthtimeMs };
}
