import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import { escaped } from '../dialects/spelling.ts';
import { LULL_MARK } from '../files/not-memory.ts';
import { digest, loadNote } from '../files/note-file.ts';
import { fold, stemOf } from '../files/paths.ts';
import { parseNote } from '../parse/parse-note.ts';
import { landmarksOf } from './added-lines.ts';
import { destinationOf, factsOf, type Folder } from './destination.ts';

/** Leaves room for a number and the extension, in a file name of 255 bytes, even in Chinese. */
const MAX_NAME_CHARS = 60;

/** Their plugins rewrite the file, and expect their own data at its end. */
const PLUGIN_FILES = new Map([
  ['kanban-plugin', 'it is a Kanban board'],
  ['excalidraw-plugin', 'it is a drawing'],
]);

export interface LinkRequest {
  readonly from: string;
  readonly to: string;
  readonly remark?: string | null;
}

export interface NoteRequest {
  readonly title: string;
  readonly text: string;
  readonly sources: readonly string[];
}

/** Drafts a line for the end of `from`. The note is parsed with the line in it, to be sure that it links. */
export function draftLink(folder: Folder, { from, to, remark }: LinkRequest): NoteEdit {
  const { rules } = folder.indexed;
  factsOf(folder, from);
  const { bytes, text: before } = loadNote(folder.root, from);
  const { properties, closer, lastFence } = parseNote(before, rules.syntax);
  const protection =
    rules.protects?.(from) ?? properties.flatMap(({ key }) => PLUGIN_FILES.get(key) ?? [])[0];
  if (protection !== undefined) {
    throw new LullError(
      `Lull adds nothing to ${from}, since ${protection}. Write the link in the other note.`,
    );
  }

  const line = rules.line(linkTo(folder, to, from), escaped(remark ?? ''));
  const lineEnd = /\r\n?|\n/.exec(before)?.[0] ?? '\n';
  // The note may end inside a comment or a fence, which then has to be closed first.
  const commentEnd = closer === null ? [] : [closer];
  for (const closing of [commentEnd, [lastFence ?? '', ...commentEnd]]) {
    const addition = [...spacing(before, line, closing), line, ''].join(lineEnd);
    if (!endsWithLink(folder, before + addition, from, to)) continue;
    const text = addition.replaceAll(lineEnd, '\n').trim();
    return { path: from, text, addition, beforeHash: digest(bytes), landmarks: landmarksOf(before) };
  }
  throw new LullError(`A link at the end of ${from} would not be read as one. Write it in the other note.`);
}

/** The lines before the link. The first of them finishes the note's last line, if that has no line end. */
function spacing(before: string, line: string, closing: readonly string[]): string[] {
  const tail = before
    .slice(-2000)
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
  if (tail === '') return [];
  const finish = tail.endsWith('\n') ? [] : [''];
  const continuesList =
    line.startsWith('- ') && /^(?:[ \t]*-(?: |$)|[ \t])/.test(tail.trimEnd().split('\n').at(-1) ?? '');
  const isApart = closing.length === 0 && (continuesList || tail.endsWith('\n\n'));
  return [...finish, ...closing, ...(isApart ? [] : [''])];
}

/** Drafts a note at the top of the folder, or beside the other pages, under a name that no note has. */
export function draftNote(folder: Folder, { title, text, sources }: NoteRequest): NoteEdit {
  const { rules } = folder.indexed;
  const path = freePath(folder, title, sources[0] ?? '');
  const paragraphs = text
    .split(/\n\s*\n/)
    .map(escaped)
    .filter((paragraph) => paragraph !== '');
  const links = sources.map((source) => rules.line(linkTo(folder, source, path), ''));
  // A paragraph must not open as a list, quote or rule.
  const prose = paragraphs.map((paragraph) => paragraph.replace(/^(\d*)([-+>.)=|])/, '$1\\$2'));
  const note = `${rules.layOut(title.replace(/\s+/g, ' ').trim(), [LULL_MARK, ...prose], links)}\n`;
  return { path, text: note, addition: note, beforeHash: null, landmarks: [] };
}

function freePath({ root, indexed }: Folder, title: string, source: string): string {
  const words = title
    .toWellFormed()
    .replace(/[\s\p{Cc}\\/:*?"<>|#^[\]%.`$]+/gu, ' ')
    .trim();
  const short = [...words].slice(0, MAX_NAME_CHARS).join('').trim();
  // Windows keeps some names for its devices.
  const name = /^(?:con|prn|aux|nul|com\d|lpt\d|)$/i.test(short) ? `Idea ${short}`.trim() : short;
  const taken = new Set(indexed.entries.keys().map((path) => fold(stemOf(path))));
  for (let copy = 1; ; copy++) {
    const path = indexed.rules.place(copy === 1 ? name : `${name} ${copy}`, source);
    if (!existsSync(join(root, path)) && !taken.has(fold(stemOf(path)))) return path;
  }
}

/** The first of the dialect's spellings that leads from `from` to `to`. */
function linkTo(folder: Folder, to: string, from: string): string {
  const { rules } = folder.indexed;
  const link = rules
    .spell(destinationOf(folder, to), from)
    .find((spelt) => endsWithLink(folder, rules.line(spelt, ''), from, to));
  if (link === undefined) throw new LullError(`No link can name ${to}. Rename it, or write the link there.`);
  return link;
}

function endsWithLink(
  { indexed: { rules }, resolve }: Folder,
  text: string,
  from: string,
  to: string,
): boolean {
  const last = parseNote(text, rules.syntax).passages.at(-1);
  const [link] = last?.spans ?? [];
  const isOnLastLine = last?.line === text.trimEnd().split(/\r\n?|\n/).length;
  return isOnLastLine && link !== undefined && resolve(link, from).join() === to;
}
