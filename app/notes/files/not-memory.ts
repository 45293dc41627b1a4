import { SURE_CONFLICT } from './conflict-copies.ts';
import { fileNameOf, fold, stemOf } from './paths.ts';

export const CONFLICT_COPY = 'a sync service’s conflict copy';
export const PACKAGES = 'installed packages';
export const NOT_MARKDOWN = 'not Markdown (convert or export it to have it read)';

const REASONS: readonly (readonly [RegExp, string])[] = [
  [/(?:^|\/)(?:[._]?trash|\$recycle\.bin|#recycle)\//i, 'in the trash'],
  [/(?:^|\/)\./, 'hidden'],
  [/(?:^|\/)logseq\/(?:bak|version-files)\/|\.(?:bak|orig)\.md$/i, 'a backup'],
  [/(?:^|\/)(?:_|\d+[ ._-]+)?templates\//i, 'a template'],
  [/(?:^|\/)(?:DREAMS\.md$|memory\/dreaming\/|dreaming\/(?:light|rem|deep)\/)/, 'another tool’s dream log'],
  [SURE_CONFLICT, CONFLICT_COPY],
];

const BACKUP_FOLDER = /(?:^|\/)_?(?:backups?|bak)\//i;

const OTHER_FORMAT =
  /\.(?:org|txt|text|rst|adoc|asciidoc|rmd|mdown|mkdn?|mdwn|textile|(?:media)?wiki|norg|tid|opml|enex|jex|textpack|bear(?:note|2bk)|one|rtf)$/i;
/** Text files that are a program's. */
const NO_NOTE = /^(?:licen[cs]e|copying|notice|requirements|constraints|robots|cmakelists)\b/i;

/** Whether a file that is not Markdown would seem a note to its owner, who should then hear that it is not read. */
export function looksLikeNote(path: string): boolean {
  return OTHER_FORMAT.test(path) && !NO_NOTE.test(fileNameOf(path));
}

/** Why a folder is not even entered. */
export function whyNotEntered(name: string): string | undefined {
  if (name === 'node_modules') return PACKAGES;
  return name.startsWith('.') && name !== '.trash' ? 'hidden' : undefined;
}

/** Why a Markdown file is not memory, as far as its path tells. */
export function whyNotMemory(path: string): string | undefined {
  return REASONS.find(([pattern]) => pattern.test(path))?.[1];
}

/** A folder called Backups may hold notes about backups, so only namesakes of notes outside it count. */
export function backupsAmong(paths: readonly string[]): Set<string> {
  const suspects = paths.filter((path) => BACKUP_FOLDER.test(path));
  if (suspects.length === 0) return new Set();
  const nameOf = (path: string): string => fold(stemOf(path));
  const originals = new Set(paths.filter((path) => !BACKUP_FOLDER.test(path)).map(nameOf));
  return new Set(suspects.filter((path) => originals.has(nameOf(path))));
}

/**
 * The note that this one would be a copy of, had iCloud (`Plan 2`), Google Drive (`Plan (1)`) or OneDrive
 * (`Plan-STUDY-PC`) named it. People name notes so too: only the text can tell.
 */
export function possibleOriginalOf(path: string): string | undefined {
  const original = path.replace(/(?: \d| ?\(\d\)|(?:-[A-Z][A-Z\d]+){1,3}(?:-\d)?)(?=\.md$)/, '');
  return original === path ? undefined : original;
}

/** Marks a file as Lull's own output, on a line of its own. Lull reads no such file, wherever it lies. */
export const LULL_MARK = '<!-- Written by Lull. Remove this line to let Lull read this file as a note. -->';

export const WRITTEN_BY_LULL = 'written by Lull';

/** Allows for the bullet that an outliner puts before every line. */
export function bearsLullMark(text: string): boolean {
  return /^[\ufeff\t >*-]{0,40}<!-- Written by Lull\b/m.test(text);
}

const QUOTE_MARK = '<!-- quoted by Lull -->';
const MARKED_QUOTE = new RegExp(`^([ \\t-]{0,40}>)(.*)${QUOTE_MARK}`, 'gm');

/** A line that Lull will not read, in a note that it otherwise does. */
export function markedAsQuoted(line: string): string {
  return `> ${line} ${QUOTE_MARK}`;
}

/** Turns Lull's own quotes into comments, in which a tag of the user's still excludes the note. */
export function withOwnQuotesHidden(body: string): string {
  if (!body.includes(QUOTE_MARK)) return body;
  return body.replace(
    MARKED_QUOTE,
    (_, lead: string, words: string) => `${lead} <!-- ${words.replaceAll('>', '')} -->`,
  );
}

export function withoutQuotedLines(text: string): string {
  return text.replace(MARKED_QUOTE, '$1 …');
}
