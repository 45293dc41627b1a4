import { existsSync } from 'node:fs';
import { LullError } from '../../contract/errors.ts';
import { digest, loadNote, noteFile } from '../files/note-file.ts';
import type { Folder } from './destination.ts';

/** A file's text, as an edit is drafted from it. */
export interface Source {
  readonly text: string;
  /** Of its bytes. Null for a file that does not exist yet. */
  readonly hash: string | null;
}

/** Null if the file is there and cannot be read. */
export function sourceAt(root: string, path: string): Source | null {
  try {
    if (!existsSync(noteFile(root, path))) return { text: '', hash: null };
    const { bytes, text } = loadNote(root, path);
    return { text, hash: digest(bytes) };
  } catch (error) {
    if (error instanceof LullError) return null;
    throw error;
  }
}

/** Null for a note that cannot be read, or has changed since it was indexed. */
export function indexedSource({ root, indexed }: Folder, path: string): Source | null {
  const source = sourceAt(root, path);
  return source && source.hash === indexed.entries.get(path)?.hash ? source : null;
}

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly at: number;
  /** Without its line end, or a byte-order mark. */
  readonly text: string;
  /** Where the next line starts. */
  readonly end: number;
}

export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/(?!\ufeff|$)([^\r\n]*)(?:\r\n?|\n|$)/g), (match, index) => ({
    number: index + 1,
    at: match.index,
    text: match[1] ?? '',
    end: match.index + match[0].length,
  }));
}
