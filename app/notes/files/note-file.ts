import { hash } from 'node:crypto';
import { readFileSync, statSync, type Stats } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { codeOf, LullError } from '../../contract/errors.ts';
import { isInArchive, isNotePath } from './paths.ts';

export const MAX_NOTE_BYTES = 5 * 1024 * 1024;
export const TOO_LARGE = 'larger than 5 MB';
export const NOT_TEXT = 'not text in UTF-8 (save it as UTF-8)';

/** The file that a note's path names. Refuses a path that leaves the folder or is not a note's. */
export function noteFile(root: string, path: string): string {
  if (isAbsolute(path) || path.split(/[\\/]/).includes('..') || !(isNotePath(path) || isInArchive(path))) {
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

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** UTF-8, unless a byte-order mark says otherwise. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** Keeps the byte-order mark, so that `encode` gives back the same bytes. Null if they are not text. */
export function decode(bytes: Uint8Array): string | null {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

export function digest(data: Uint8Array | string): string {
  return hash('sha256', data, 'base64url').slice(0, 22);
}

export const IN_THE_CLOUD = 'in the cloud, and not downloaded to this computer';
export const IN_USE = 'in use by another program';
export const BROKEN_LINK = 'a link to something that is not there';

/** NTFS and several Linux file systems keep a file this small in its directory record, with no blocks. */
const INLINE_BYTES = process.platform === 'darwin' ? 0 : 1024;

/** A cloud placeholder has a size and no blocks. Reading it would start a download. */
export function isPlaceholder({ size, blocks }: Pick<Stats, 'size' | 'blocks'>): boolean {
  return blocks === 0 && size > INLINE_BYTES;
}

/** Why a file or folder could not be read, in a few words. */
export function troubleOf(error: unknown): string {
  const code = codeOf(error);
  if (code === 'EACCES' || code === 'EPERM') return 'permission denied';
  if (code === 'ENOENT') return 'not found';
  if (code === 'EBUSY') return IN_USE;
  if (code === 'EDEADLK') return IN_THE_CLOUD;
  return `could not be read (${code ?? 'unknown error'})`;
}
