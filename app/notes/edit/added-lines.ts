import type { NoteEdit } from '../../contract/note-edit.ts';
import { digest } from '../files/note-file.ts';

// Finds the lines that Lull appended to a note again, after any edits of the user's.

const LANDMARKS = 8;
/** A line up to the end of its link's target. The user's own version of Lull's line still starts so. */
const OPENING = /^.*?(\[\[[^\]|#]*|\]\([^)#]*)/;

const splitLines = (text: string): string[] => text.split(/(?<=\n|\r(?!\n)|^\ufeff)/);
const isBlank = (line = ''): boolean => line.trim() === '';

/** A name for each line that is not blank: its hash, and how often it has stood in the note before. */
function namesOf(lines: readonly string[]): (string | null)[] {
  const seen = new Map<string, number>();
  return lines.map((line) => {
    if (isBlank(line)) return null;
    const times = seen.get(line.trim()) ?? 0;
    seen.set(line.trim(), times + 1);
    return `${digest(line.trim()).slice(0, 8)} ${times}`;
  });
}

/** The names of a note's last lines, in order. */
export function landmarksOf(text: string): string[] {
  return namesOf(splitLines(text))
    .filter((name) => name !== null)
    .slice(-LANDMARKS);
}

/** The text without what an edit appended. Null if Lull's line is gone, or cannot be told from one of the user's. */
export function withoutAddition(text: string, { addition, landmarks }: NoteEdit): string | null {
  const lines = splitLines(text);
  const closers = addition.split(/[\r\n]+/).filter((line) => line !== '');
  const link = closers.pop() ?? '';
  const names = namesOf(lines);
  const start = (landmarks.map((name) => names.indexOf(name)).findLast((at) => at >= 0) ?? -1) + 1;
  const at = findLine(lines, start, link);
  if (at < 0) return null;

  const cameWithBlank = !addition.startsWith(link);
  if (cameWithBlank && at === lines.length - 1 && text.endsWith(addition))
    return text.slice(0, -addition.length);
  // Where the user wrote on straight after the line, the blank one now parts their paragraphs.
  const takesBlank =
    cameWithBlank && at > 0 && /^[\r\n]+$/.test(lines[at - 1] ?? '') && isBlank(lines[at + 1]);
  const removed = new Set([
    at,
    ...(takesBlank ? [at - 1] : []),
    ...closers.map((closer) => nearestMatch(lines, start, at, closer)),
  ]);
  return lines.filter((_, index) => !removed.has(index)).join('');
}

/** Where Lull's line is, from `start` on, or -1. */
function findLine(lines: readonly string[], start: number, line: string): number {
  const at = nearestMatch(lines, start, lines.length, line);
  const [opening = line, target = line] = OPENING.exec(line) ?? [];
  const holds = (other: string, part: string): boolean =>
    [']', ')', '|', '#'].some((end) => other.includes(part + end));
  const hasEditedVersion = lines.some(
    (other, index) =>
      index >= start &&
      other.trimEnd() !== line &&
      (holds(other, opening) || (index < at && holds(other, target))),
  );
  return hasEditedVersion ? -1 : at;
}

/** Lull wrote straight after the landmark that `start` follows or, with none left to go by, at the note's end. */
function nearestMatch(lines: readonly string[], start: number, end: number, line: string): number {
  const matches = (other: string, index: number): boolean =>
    index >= start && index < end && other.trimEnd() === line;
  return start > 0 ? lines.findIndex(matches) : lines.findLastIndex(matches);
}
