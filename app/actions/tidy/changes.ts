import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import memoize from 'memoize';
import type { Replacement } from '../../contract/note-edit.ts';
import { isWithin, withSlashes } from '../../home/paths.ts';
import { lineEndOf } from '../../notes/edit/beside.ts';
import { linesOf, sourceAt, type Line, type Source } from '../../notes/edit/source.ts';
import { findStatement, type WrittenStatement } from '../../notes/edit/statement.ts';
import { archivePathOf } from '../../notes/files/paths.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import type { Change, Choice, Place, Statement } from './finding.ts';

// What a finder builds its choices from, with `archive` in archive.ts:
//
//   choices: [
//     ...choice('first', 'Keep the first', archive([second], first)),
//     ...choice('second', 'Keep the second', replaceStatement(older, newer)),
//     ...editableChoice('global', 'Tell every project', line, (text) => [addLine(folder, file, text), archive(copies)]),
//     ...choice('both', 'Both are true'),
//   ]
//
// Each gives a `Draft`. They only read; the changes of a choice are made, and undone, all or none.

/** Null where the change cannot be made, as in a file that is being saved just now, or with a secret. */
export type Draft = readonly Change[] | null;

/** No choice, if one of the drafts is null. One without drafts dismisses its item. */
export function choice(name: string, label: string, ...drafts: Draft[]): Choice[] {
  const changes = joined(drafts);
  return changes ? [{ name, label, changes }] : [];
}

/** A choice with a text that the user may change before it is written. */
export function editableChoice(
  name: string,
  label: string,
  text: string,
  draft: (text: string) => Draft[],
): Choice[] {
  const redraft = (edited: string): Draft => joined(draft(edited));
  if (holdsSecret(text)) return [];
  return choice(name, label, redraft(text)).map((each) => ({ ...each, text, redraft }));
}

export function joined(drafts: readonly Draft[]): Draft {
  return drafts.includes(null) ? null : drafts.flatMap((draft) => draft ?? []);
}

/** A change is shown, stored for undo and given to agents, and none of those may have a secret. */
function holdsSecret(...texts: string[]): boolean {
  return texts.some((text) => maskSecrets(text) !== text);
}

/** How much of its line is shown on each side of a change. */
const CONTEXT_CHARS = 80;

/** Replaces a stretch of a note's text, as `reading.sourceOf` gives it. Line ends become the note's own. */
export function replace(place: Place, replacement: Replacement): Draft {
  const source = place.folder.reading.sourceOf(place.path);
  return source && !holdsSecret(replacement.removed, replacement.inserted)
    ? [changeOf(place, source, replacement)]
    : null;
}

function changeOf(place: Place, { text, hash }: Source, { at, removed, inserted }: Replacement): Change {
  const lines = text
    .slice(0, at)
    .replace(/^\ufeff/, '')
    .split(/\r\n?|\n/);
  const [head = '', tail = ''] = [lines.at(-1), /^.*/.exec(text.slice(at + removed.length))?.[0]].map(
    (side = '') => maskSecrets(side),
  );
  const isInLine = !/^[\r\n]|[\r\n]$/.test(removed || inserted) && !isWithheld(place, lines.length);
  const before = head.length > CONTEXT_CHARS ? `…${head.slice(-CONTEXT_CHARS)}` : head;
  const after = tail.length > CONTEXT_CHARS ? `${tail.slice(0, CONTEXT_CHARS)}…` : tail;
  return {
    folder: place.folder,
    path: place.path,
    action: hash === null ? 'create' : 'edit',
    beforeHash: hash,
    at,
    line: lines.length,
    before: isInLine ? before.toWellFormed() : '',
    removed,
    inserted: inserted.replace(/\r\n?|\n/g, lineEndOf(text)),
    after: isInLine ? after.toWellFormed() : '',
  };
}

/** Whether a line belongs to a passage about an excluded note, whose words are shown nowhere. */
export function isWithheld({ folder, path }: Place, line: number): boolean {
  return withheldIn(folder)(path).some(({ from, to }) => from <= line && line < to);
}

/** The stretches of such lines in each note, which are asked for once for every change. */
const withheldIn = memoize(
  ({ reading }: OpenFolder) =>
    memoize((path: string) =>
      reading
        .passagesAt(path)
        .flatMap(({ line, isWithheld }, at, all) =>
          isWithheld ? { from: line, to: Math.max(line + 1, all[at + 1]?.line ?? Infinity) } : [],
        ),
    ),
  { cache: new WeakMap() },
);

/** The insertion of whole lines after one of a text's, or at its end. Several at one place can be made together. */
export function linesAfter(text: string, line: Line | undefined, added: string): Replacement {
  const isFinished = !line || line.end > line.at + line.text.length;
  return { at: line?.end ?? text.length, removed: '', inserted: isFinished ? `${added}\n` : `\n${added}` };
}

/**
 * Adds a line, or several, at the end of a file, which is made if need be. `file` is absolute or starts from the
 * folder, and may lie outside every folder, as the user's global instructions do.
 */
export function addLine(folder: OpenFolder, file: string, line: string): Draft {
  const absolute = isAbsolute(file) ? file : join(folder.root, file);
  let root = isWithin(folder.root, absolute) ? folder.root : dirname(absolute);
  while (!existsSync(root) && dirname(root) !== root) root = dirname(root);
  const path = withSlashes(relative(root, absolute));
  const source = sourceAt(root, path);
  if (!source || holdsSecret(line)) return null;
  const addition = linesAfter(source.text, linesOf(source.text).at(-1), line.trimEnd());
  const change = changeOf({ folder, path }, source, addition);
  return [root === folder.root ? change : { ...change, outsideRoot: root }];
}

/** Makes a note. Null if there is a file of that name. */
export function makeFile({ folder, path }: Place, text: string): Draft {
  return existsSync(join(folder.root, path)) ? null : addLine(folder, path, text);
}

/** Saves words that are about to leave a note, in the archive. */
export function keepInArchive({ folder, path }: Place, words: string): Draft {
  return addLine(folder, archivePathOf(path, 'replaced'), words);
}

/**
 * Puts another statement, or some Markdown, in the place of a statement; with null, takes it out. The old words go to
 * the archive. Null for one in the frontmatter: archive such a memory whole.
 */
export function replaceStatement(old: Statement, by: Statement | string | null): Draft {
  const found = written(old);
  const inserted = typeof by === 'string' ? by : by && written(by)?.markdown.replace(/\s*[\r\n][\s>]*/g, ' ');
  if (!found || inserted === undefined) return null;
  const { at, end } = (inserted === null && found.lines) || found;
  return joined([
    keepInArchive(old, found.markdown),
    replace(old, { at, removed: found.text.slice(at, end), inserted: inserted ?? '' }),
  ]);
}

function written(statement: Statement): (WrittenStatement & { text: string; markdown: string }) | null {
  const { folder, path } = statement;
  const { text = '' } = folder.reading.sourceOf(path) ?? {};
  const found = findStatement(text, folder.reading.passagesAt(path), statement);
  return found && { ...found, text, markdown: text.slice(found.at, found.end) };
}
