import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { sketchOf } from '../../text/min-hash.ts';
import { bearsLullMark, WRITTEN_BY_LULL } from '../files/not-memory.ts';
import { decode, digest, MAX_NOTE_BYTES, NOT_TEXT, TOO_LARGE, troubleOf } from '../files/note-file.ts';
import type { NoteFile } from '../files/scan.ts';
import { parseNote, type NoteNaming, type ParsedNote } from '../parse/parse-note.ts';
import type { ParsedPassage, Syntax } from '../parse/parsed.ts';
import type { IgnoredFacts } from './entry.ts';
import { packPassages, type PackedPassages } from './packing.ts';

// The part of reading a note that needs only its file, and so can be done on any thread. All of it is plain data.

export const NOT_PARSED = 'could not be parsed';

export interface ParseSettings {
  readonly root: string;
  readonly syntax: Syntax;
}

export interface ParseRequest extends Pick<NoteFile, 'path' | 'size'> {
  /** A file with this hash is not parsed again. */
  readonly knownHash: string | undefined;
}

/** Whether the user excludes it is still to be decided. */
export interface ParsedText
  extends NoteNaming, Pick<ParsedNote, 'pointers' | 'tags' | 'maskedTags' | 'optOut'> {
  readonly kind: 'text';
  readonly passages: PackedPassages;
  /** One for each passage. */
  readonly wordsHashes: readonly number[];
  readonly sketch: string;
}

export type Content = ParsedText | IgnoredFacts;

export type ParseResult = { readonly path: string } & (
  | { readonly kind: 'read'; readonly hash: string; readonly content: Content }
  | { readonly kind: 'unchanged' }
  | { readonly kind: 'unavailable'; readonly reason: string }
);

export function parseFile(
  { path, size, knownHash }: ParseRequest,
  { root, syntax }: ParseSettings,
): ParseResult {
  let bytes: Buffer | null;
  try {
    bytes = size > MAX_NOTE_BYTES ? null : readFileSync(`${root}/${path}`);
  } catch (error) {
    return { path, kind: 'unavailable', reason: troubleOf(error) };
  }
  const hash = bytes ? digest(bytes) : '';
  return hash === knownHash
    ? { path, kind: 'unchanged' }
    : { path, kind: 'read', hash, content: examine(bytes, syntax) };
}

/** `bytes` is null past the size limit. */
function examine(bytes: Buffer | null, syntax: Syntax): Content {
  if (bytes === null) return { kind: 'ignored', reason: TOO_LARGE };
  const text = decode(bytes);
  if (text === null) return { kind: 'ignored', reason: NOT_TEXT };
  if (bearsLullMark(text)) return { kind: 'ignored', reason: WRITTEN_BY_LULL };
  try {
    return packed(parseNote(text, syntax));
  } catch {
    // Whatever the parser chokes on, the other notes are still to be read. Its message might quote the note.
    return { kind: 'ignored', reason: NOT_PARSED };
  }
}

function packed(note: ParsedNote): ParsedText {
  const { properties, heading, headings, blockIds, pointers, tags, maskedTags, optOut, passages } = note;
  return {
    kind: 'text',
    properties,
    heading,
    headings,
    blockIds,
    pointers,
    tags,
    maskedTags,
    optOut,
    passages: packPassages(passages),
    wordsHashes: passages.map(({ text }) => crc32(text)),
    sketch: sketchOf(ownWords(passages)),
  };
}

/** Headings and properties are left out where there is prose: they come with a template, or go with a rename. */
function ownWords(passages: readonly ParsedPassage[]): string {
  const prose = passages.filter(({ role }) => role === 'prose');
  return (prose.length > 0 ? prose : passages).map(({ text }) => text).join('\n');
}
