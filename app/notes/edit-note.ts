import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  rmSync,
  statSync,
  truncateSync,
  accessSync,
  constants,
} from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, LullError } from '../contract/errors.ts';
import type { NoteEdit } from '../contract/note-edit.ts';
import { digest, encode, encodingOf } from './note-bytes.ts';
import { loadNote, noteFile } from './note-file.ts';

/**
 * Makes an edit, unless the note has changed since its preview. A link is appended in one write, which is all
 * or nothing if Lull is killed, and keeps the file itself: its creation date, attributes and hard links.
 */
export function applyEdit(root: string, edit: NoteEdit): void {
  const file = noteFile(root, edit.path);
  if (edit.beforeHash === null) return create(root, file, edit);
  const { bytes } = loadNote(root, edit.path);
  if (digest(bytes) !== edit.beforeHash) {
    throw new LullError(
      `${edit.path} has changed since the preview, so nothing was written. Preview it again.`,
    );
  }
  writing(edit.path, () => {
    assertWritable(file, edit.path);
    try {
      appendFileSync(file, encode(edit.addition, encodingOf(bytes)), { flush: true });
    } catch (error) {
      // A full disk may have taken part of the line.
      truncateSync(file, bytes.length);
      throw error;
    }
  });
}

/** Whether the edit's line, or its new note, is there as it was written. */
export function isApplied(root: string, edit: NoteEdit): boolean {
  if (!existsSync(noteFile(root, edit.path))) return false;
  const { bytes, text } = loadNote(root, edit.path);
  if (edit.beforeHash === null) return text === edit.addition;
  return digest(bytes) !== edit.beforeHash && withoutLine(text, edit) !== null;
}

/** Takes an edit back. A line or new note that the user has since changed or removed is left alone. */
export function revertEdit(root: string, edit: NoteEdit): 'reverted' | 'edited' {
  const file = noteFile(root, edit.path);
  assertPresent(root);
  if (!isApplied(root, edit)) return 'edited';
  const { bytes, text } = loadNote(root, edit.path);
  writing(edit.path, () => {
    if (edit.beforeHash === null) return rmSync(file);
    assertWritable(file, edit.path);
    const after = encode(withoutLine(text, edit) ?? text, encodingOf(bytes));
    if (after.equals(bytes.subarray(0, after.length))) truncateSync(file, after.length);
    else writeFileAtomic.sync(file, after);
  });
  return 'reverted';
}

/** The text with the edit's line taken out, and the blank line that came with it. Null if it is not there. */
function withoutLine(text: string, { text: line, addition }: NoteEdit): string | null {
  const cameWithBlank = !addition.startsWith(line);
  if (cameWithBlank && text.endsWith(addition)) return text.slice(0, -addition.length);

  const lines = text.split(/(?<=\n|\r(?!\n)|^\ufeff)/);
  const at = lines.findLastIndex((each) => each.trimEnd() === line);
  if (at < 0) return null;
  const isBlank = (each = ''): boolean => /^[\r\n]*$/.test(each);
  // Where the user wrote on straight after the line, the blank one now parts their paragraphs.
  const first = cameWithBlank && at > 0 && isBlank(lines[at - 1]) && isBlank(lines[at + 1]) ? at - 1 : at;
  return lines.toSpliced(first, at + 1 - first).join('');
}

function create(root: string, file: string, { path, addition }: NoteEdit): void {
  assertPresent(root);
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new LullError(`${path} has appeared since the preview, so nothing was written. Preview it again.`);
  }
  writing(path, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, addition);
  });
}

function assertPresent(root: string): void {
  if (!existsSync(root)) throw new LullError(`Cannot find ${root}. Is its drive connected?`);
}

/** Replacing a file needs no permission on the file itself, so that is checked here. */
function assertWritable(file: string, path: string): void {
  if ((statSync(file).mode & 0o222) === 0)
    throw new LullError(`${path} is read-only, so it was left as it is.`);
  accessSync(file, constants.W_OK);
}

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    const cause =
      code === 'ENOSPC' ? 'the disk is full' : /^E(?:ACCES|PERM|ROFS)$/.test(code) ? 'it is read-only' : code;
    throw new LullError(`Cannot write ${path}: ${cause}.`);
  }
}
