import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, LullError } from '../../contract/errors.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import { removeFile, replaceFile } from '../../home/files.ts';
import { decode, digest, encode, encodingOf, IN_USE, loadNote, noteFile } from '../files/note-file.ts';
import { withoutAddition } from './added-lines.ts';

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
      if (statSync(file).size > bytes.length) truncateSync(file, bytes.length);
      throw error;
    }
  });
}

/** Whether the edit's line, or its new note, is there as it was written. */
export function isApplied(root: string, edit: NoteEdit): boolean {
  if (!existsSync(noteFile(root, edit.path))) return false;
  const { bytes, text } = loadNote(root, edit.path);
  if (edit.beforeHash === null) return text === edit.addition;
  return digest(bytes) !== edit.beforeHash && withoutAddition(text, edit) !== null;
}

/**
 * Takes an edit back. A line or new note that the user has since changed or removed is left alone.
 * Where text has to move, `keepCopy` is first given the note's bytes, for `finishRevert` after a crash.
 */
export function revertEdit(
  root: string,
  edit: NoteEdit,
  keepCopy: (bytes: Buffer) => void,
): 'reverted' | 'edited' {
  const file = noteFile(root, edit.path);
  assertPresent(root);
  if (!isApplied(root, edit)) return 'edited';
  const { bytes } = loadNote(root, edit.path);
  const after = edit.beforeHash === null ? null : revertedBytes(bytes, edit);
  if (after && !after.equals(bytes.subarray(0, after.length))) keepCopy(bytes);
  writing(edit.path, () => {
    if (after === null) return removeFile(file);
    assertWritable(file, edit.path);
    if (!readFileSync(file).equals(bytes))
      throw new LullError(`${edit.path} is being saved just now. Try again.`);
    shrinkInPlace(file, bytes, after);
  });
  return 'reverted';
}

/** Completes a revert that was cut short, given the bytes from before it. A note that was edited since is left alone. */
export function finishRevert(root: string, edit: NoteEdit, before: Buffer): void {
  const file = noteFile(root, edit.path);
  if (!existsSync(file)) return;
  const [found, after] = [readFileSync(file), revertedBytes(before, edit)];
  const padded = paddedTo(before, after);
  const isHalfWritten =
    found.length === before.length && found.every((byte, at) => byte === before[at] || byte === padded[at]);
  if (isHalfWritten && !found.equals(before)) writing(edit.path, () => shrinkInPlace(file, before, after));
}

function revertedBytes(bytes: Buffer, edit: NoteEdit): Buffer {
  const text = decode(bytes) ?? '';
  return encode(withoutAddition(text, edit) ?? text, encodingOf(bytes));
}

/** Writes into the file itself, which so keeps its creation date, its attributes and its hard links. */
function shrinkInPlace(file: string, before: Buffer, after: Buffer): void {
  const descriptor = openSync(file, 'r+');
  try {
    if (!after.equals(before.subarray(0, after.length))) {
      writeFileSync(descriptor, paddedTo(before, after));
      fsyncSync(descriptor);
    }
    ftruncateSync(descriptor, after.length);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Blank lines fill the old length, so that a crash before the file is cut leaves no stray words in it. */
function paddedTo(before: Buffer, after: Buffer): Buffer {
  return Buffer.concat([after, Buffer.alloc(before.length - after.length, encode('\n', encodingOf(before)))]);
}

function create(root: string, file: string, { path, addition }: NoteEdit): void {
  assertPresent(root);
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new LullError(`${path} has appeared since the preview, so nothing was written. Preview it again.`);
  }
  writing(path, () => {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, addition);
  });
}

function assertPresent(root: string): void {
  if (!existsSync(root)) throw new LullError(`Cannot find ${root}. Is its drive connected?`);
}

/** Root may write to any file, but a read-only note is meant to stay as it is. */
function assertWritable(file: string, path: string): void {
  if ((statSync(file).mode & 0o222) === 0)
    throw new LullError(`${path} is read-only, so it was left as it is.`);
  accessSync(file, constants.W_OK);
}

const WRITE_TROUBLES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EBUSY: `it is ${IN_USE}`,
  EACCES: 'it is read-only',
  EPERM: 'it is read-only',
  EROFS: 'it is read-only',
};

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const code = codeOf(error);
    if (code === undefined) throw error;
    throw new LullError(`Cannot write ${path}: ${WRITE_TROUBLES[code] ?? code}.`);
  }
}
