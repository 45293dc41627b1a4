import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import { ellipsesOf, type Quote } from '../../contract/resonance.ts';
import { dailyNoteOf, type DailyNote } from '../dialects/daily-notes.ts';
import { escaped, escapedButFormulas, outlineLayout, typedLine } from '../dialects/spelling.ts';
import { LULL_MARK, markedAsQuoted } from '../files/not-memory.ts';
import { digest } from '../files/note-file.ts';
import { fold, stemOf } from '../files/paths.ts';
import { parseNote } from '../parse/parse-note.ts';
import type { Folder } from './destination.ts';
import { draftAtEnd, lineLinking, linkTo, targetAt, type DraftFolder } from './draft.ts';

// Drafts the two places for a thought that is more than a line: a note of its own, and the day's note.

/** Leaves room for a number and the extension, in a file name of 255 bytes, even in Chinese. */
const MAX_NAME_CHARS = 60;

interface Words {
  /** The user's own. */
  readonly remark?: string | null;
  readonly modelText?: string | null;
}

export interface NoteRequest extends Words {
  readonly title: string;
  readonly sources: readonly {
    /** Null for a note that no link can lead to. */
    readonly path: string | null;
    readonly title: string;
    readonly quotes: readonly Quote[];
  }[];
}

export interface DailyRequest extends Words {
  readonly nowMs: number;
  readonly to: readonly string[];
}

/** Drafts a note where the dialect keeps new ones, under a name that no note has. */
export function draftNote(folder: DraftFolder, { title, remark, modelText, sources }: NoteRequest): NoteEdit {
  const path = freePath(folder, title, sources[0]?.path ?? '');
  const quoted = sources.flatMap((source) => [
    `From ${source.path === null ? escaped(source.title) : linkTo(folder, source.path, path)}:`,
    ...source.quotes.map((quote) =>
      markedAsQuoted(asParagraph(escapedButFormulas(ellipsesOf(quote).join(quote.text)))),
    ),
  ]);
  // With no word of the user's, a model's idea is Lull's output through and through.
  const opening =
    modelText && !remark ? [LULL_MARK, ...paragraphsOf(modelText, escaped)] : wordsOf({ remark, modelText });
  const text = folder.indexed.rules.layOut(title.replace(/\s+/g, ' ').trim(), [...opening, ...quoted]);
  return newFile(path, `${text}\n`);
}

export function dailyNoteOn({ root, indexed }: Folder, nowMs: number): DailyNote | null {
  const paths = indexed.entries.values().flatMap(({ path, facts }) => (facts.kind === 'note' ? [path] : []));
  return dailyNoteOf({ root, rules: indexed.rules, paths: [...paths] }, new Date(nowMs));
}

/** Drafts the thought and its links for the end of the day's note, which may have to be made. */
export function draftDailyEntry(
  folder: DraftFolder,
  { nowMs, to: sources, ...words }: DailyRequest,
): NoteEdit {
  const { root, indexed, assumed } = folder;
  const daily = dailyNoteOn(folder, nowMs);
  if (!daily) throw new LullError(`Lull finds no daily notes in ${root}.`);
  const { path, opening } = daily;
  if (indexed.screen.whyExcluded(path) !== undefined || indexed.entries.get(path)?.facts.kind === 'excluded')
    throw new LullError('Today’s note is excluded, so Lull does not write in it.');
  const to = sources.filter((source) => source !== path);
  if (to.length === 0) throw new LullError('This card has no note that today’s could link to.');

  const links = lineLinking(folder, to, path, '');
  const paragraphs = wordsOf(words);
  const lines =
    indexed.rules.layOut === outlineLayout.layOut
      ? [...paragraphs.map((text) => `- ${text}`), paragraphs.length > 0 ? `\t${links}` : links]
      : [...paragraphs.flatMap((text) => [text, '']), links];
  if (assumed.has(path) || existsSync(join(root, path)))
    return draftAtEnd(folder, targetAt(folder, path), lines, to);
  const parsed = parseNote(opening, indexed.rules.syntax);
  return newFile(
    path,
    opening + draftAtEnd(folder, { path, text: opening, hash: '', parsed }, lines, to).addition,
  );
}

export function newFile(path: string, text: string): NoteEdit {
  return { path, text, addition: text, beforeHash: null, landmarks: [digest(text)] };
}

function wordsOf({ remark, modelText }: Words): string[] {
  const idea = modelText ? [markedAsQuoted(`A model’s idea: ${escaped(modelText)}`)] : [];
  return [...paragraphsOf(remark ?? '', typedLine), ...idea];
}

/** A paragraph must not open as a list, quote or rule. */
function asParagraph(line: string): string {
  return line.replace(/^[-+>=|]|(?<=^\d+)[.)](?= |$)/, '\\$&');
}

/** Each line becomes one. */
function paragraphsOf(text: string, escape: (line: string) => string): string[] {
  return text
    .split('\n')
    .map((line) => asParagraph(escape(line)))
    .filter((paragraph) => paragraph !== '');
}

function freePath({ root, indexed, assumed }: DraftFolder, title: string, source: string): string {
  const words = title
    .toWellFormed()
    .replace(/[\s\p{Cc}\\/:*?"<>|#^[\]%.`$]+/gu, ' ')
    .trim();
  const short = [...words].slice(0, MAX_NAME_CHARS).join('').trim();
  // Windows keeps some names for its devices.
  const name = /^(?:con|prn|aux|nul|com\d|lpt\d|)$/i.test(short) ? `Idea ${short}`.trim() : short;
  const taken = new Set([...indexed.entries.keys(), ...assumed.keys()].map((path) => fold(stemOf(path))));
  for (let copy = 1; ; copy++) {
    const path = indexed.rules.place(copy === 1 ? name : `${name} ${copy}`, source);
    if (!existsSync(join(root, path)) && !taken.has(fold(stemOf(path)))) return path;
  }
}
